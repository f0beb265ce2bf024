"""Pages in the engines' markup, cut down to what an adapter reads."""

import json


def instant_roll(*faces, sides=10):
    shape = f"{len(faces)}d{sides}"
    return f'<span class="dice" title="{list(faces)}">##{shape}## &rarr; <b>{sum(faces)}</b></span>'


def instant_post(number, body, name="Аноним", trip=None):
    kind = "postnode op" if number == 1 else "postnode"
    signed = f'<span class="postertrip">{trip}</span>' if trip else ""
    return (
        f'<div class="{kind}" data-id="{number}"><span class="postername">{name}</span>{signed}'
        f'<span class="posttime">Вск 2026 Мар 1 {12 + number // 60:02}:{number % 60:02}:00</span>'
        f'<a href="#{number}">{number}</a><blockquote class="postmessage">{body}</blockquote></div>'
    )


def instant_page(*posts):
    return f"<!DOCTYPE html><body>{''.join(posts)}</body></html>".encode()


def makaba_post(number, comment, name="Аноним", trip="", **more):
    post = {"num": number, "timestamp": 1772355600 + number * 60, "name": name, "trip": trip}
    return post | {"comment": comment, "files": None} | more


def makaba_json(*posts, **board):
    return json.dumps({"board": board, "threads": [{"posts": posts}]}).encode()


# One post of each HTML generation; {body} is its message. 4chan's and today's 2ch's follow
# their clients' selectors, since no served page of either has been seen.
HTML_POSTS = {
    "instant-0chan": instant_post(1, "{body}", "Орден", "!Orden").replace(
        'op" data-id="1"', '" data-id="{n}"'
    ),
    "makaba-html": (
        '<div class="post post_type_reply" id="post-{n}" data-num="{n}">'
        '<span class="post__anon">Орден</span><span class="post__trip">!Orden</span>'
        '<span class="post__time">01/03/26 Вск 12:01:00</span>'
        '<article class="post__message" id="m{n}">{body}</article></div>'
    ),
    "wakaba-html": (
        '<div id="post_{n}" class="oppost"><span class="postername">Орден</span>'
        '<span class="postertrip">!Orden</span>'
        '<span class="posttime">Вск 01 Мар 2026 12:01:00</span>'
        '<blockquote class="postMessage">{body}</blockquote></div>'
    ),
    "arhivach": (
        '<div class="post" postid="{n}"><span class="poster_name">Орден ID: Тихий Ёж</span>'
        '<span class="poster_trip">!Orden</span><span class="post_time">2026-03-01 12:01:00</span>'
        '<div class="post_comment_body">{body}</div></div>'
    ),
    "vichan-html": (
        '<div class="post reply" id="reply_{n}"><p class="intro"><span class="name">Орден</span>'
        '<span class="trip">!Orden</span><time datetime="2026-03-01T09:01:000"></time></p>'
        '<div class="body">{body}</div></div>'
    ),
    "jschan-html": (
        '<div class="post-container " data-post-id="{n}"><span class="post-name">Орден</span>'
        '<span class="post-tripcode">!Orden</span><time datetime="2026-03-01T09:01:00.000Z"></time>'
        '<pre class="post-message">{body}</pre></div>'
    ),
    "yotsuba-html": (
        '<div class="postContainer replyContainer" id="pc{n}"><div class="post reply">'
        + '<div class="postInfo"><span class="name">Орден</span>'
        '<span class="postertrip">!Orden</span>'
        '<span class="dateTime" data-utc="1772355660"></span></div>'
        * 2
        + '<blockquote class="postMessage">{body}</blockquote></div></div>'
    ),
}


def html_page(board, *bodies):
    posts = [HTML_POSTS[board].format(n=n, body=body) for n, body in enumerate(bodies, 1)]
    replies = [
        post.replace('<div id="post_', '<div id="').replace("oppost", "reply") for post in posts[1:]
    ]
    return instant_page(posts[0], *replies)
