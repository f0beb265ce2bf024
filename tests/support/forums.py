"""Forum pages in each engine's markup, cut down to what an adapter reads."""

from typing import NamedTuple


class Engine(NamedTuple):
    # With {n}, {who}, {minute}, {body} and {edited}.
    post: str
    quote: str
    edited: str
    # The addresses of a thread's first page and of a later one, and of a post.
    first: str
    later: str
    link: str
    head: str = '<link rel="canonical" href="https://old.example{first}">'
    next: str = '<link rel="next" href="https://old.example{url}">'
    bold: str = "<b>{}</b>"


XENFORO = ("/threads/game.{thread}/", "/threads/game.{thread}/page-{page}", "/posts/{}/")
VBULLETIN = (
    *("/showthread.php?t={thread}", "/showthread.php?t={thread}&page={page}"),
    "/showthread.php?p={0}#post{0}",
)
ENGINES = {
    "xenforo1": Engine(
        '<li id="post-{n}" class="message " data-author="{who}"><div class="messageUserInfo">'
        '<a class="username">{who}</a></div><div class="messageContent">'
        '<blockquote class="messageText">{body}</blockquote></div>{edited}'
        '<div class="signature messageText"><b>подпись</b></div><div class="messageMeta">'
        '<span class="DateTime" title="Mar 1, 2026 at 1:{minute} PM">Mar 1, 2026</span></div></li>',
        '<div class="bbCodeBlock bbCodeQuote"><div class="attribution type">X said:</div>'
        '<blockquote><div class="quote">{}</div></blockquote></div>',
        '<div class="editDate"><span class="DateTime" title="Mar 2, 2026 at 2:00 AM"></span></div>',
        *XENFORO,
    ),
    "xenforo2": Engine(
        '<article class="message message--post" id="js-post-{n}"><h4 class="message-name">{who}'
        '</h4><header class="message-attribution"><time datetime="2026-03-01T10:{minute}:00+0000">'
        '</time></header><article class="message-body"><div class="bbWrapper">{body}</div>'
        '</article>{edited}<aside class="message-signature"><b>подпись</b></aside></article>',
        '<blockquote class="bbCodeBlock bbCodeBlock--quote">{}</blockquote>',
        '<div class="message-lastEdit"><time datetime="2026-03-02T00:00:00+0000"></time></div>',
        *XENFORO,
    ),
    "phpbb": Engine(
        '<div id="p{n}" class="post bg2"><div class="postbody"><p class="author">by <strong>{who}'
        '</strong> » 01 Mar 2026, 1:{minute} pm</p><div class="content">{body}</div>{edited}'
        '<div class="signature"><b>подпись</b></div></div></div>',
        "<blockquote><div><cite>X wrote:</cite>{}</div></blockquote>",
        '<div class="notice">Last edited on 02 Mar 2026, 2:00 am</div>',
        *("/viewtopic.php?t={thread}", "/viewtopic.php?t={thread}&start={page}"),
        "/viewtopic.php?p={0}#p{0}",
        next='<div class="pagination"><span><strong>{page}</strong>'
        f'<a href=".{{url}}&sid={"f" * 32}">{{following}}</a></span></div>',
        bold='<span style="font-weight: bold">{}</span>',
    ),
    "vbulletin3": Engine(
        '<table id="post{n}"><tr><td class="thead"><a name="post{n}"></a>03-01-2026, 01:{minute} PM'
        '</td></tr><tr><td><div id="postmenu_{n}"><a class="bigusername">{who}</a></div></td>'
        '<td id="td_post_{n}"><div id="post_message_{n}">{body}</div>{edited}</td></tr></table>',
        '<div><div class="smallfont">Quote:</div><table><tr><td>{}</td></tr></table></div>',
        '<div class="smallfont"><em>Last edited</em></div>',
        *VBULLETIN,
    ),
    "vbulletin4": Engine(
        '<li class="postbit postcontainer" id="post_{n}"><span class="postdate">03-01-2026,&nbsp;'
        '01:{minute} PM</span><a class="username">{who}</a><blockquote class="postcontent">{body}'
        '</blockquote>{edited}<blockquote class="signature"><b>подпись</b></blockquote></li>',
        '<div class="bbcode_quote"><div class="message">{}</div></div>',
        '<blockquote class="postcontent lastedited">Last edited</blockquote>',
        *VBULLETIN,
    ),
}


def post(engine, n, who, body, *, edited=False):
    """Post `n` is made `n` minutes after 13:00, Moscow time. Bold is given as <b>."""
    known = ENGINES[engine]
    opening, closing = known.bold.split("{}")
    body = body.replace("<b>", opening).replace("</b>", closing)
    return known.post.format(
        n=n, who=who, minute=f"{n:02}", body=body, edited=known.edited * edited
    )


def address(engine, page=1, thread=7):
    known = ENGINES[engine]
    return (known.first if page == 1 else known.later).format(thread=thread, page=page)


def page(engine, posts, number=1, *, last=True, thread=7, foot=""):
    known = ENGINES[engine]
    head = known.head.format(first=address(engine, 1, thread))
    head += '<link rel="prev" href="/">' * (number > 1)
    if not last:
        url = address(engine, number + 1, thread)
        head += known.next.format(url=url, page=number, following=number + 1)
    return f"<html><body>{head}{''.join(posts)}{foot}</body></html>".encode()


def publish(server, engine, posts, size=2, thread=7):
    """Serve the posts `size` to a page, and return the thread's address."""
    chunks = [posts[at : at + size] for at in range(0, len(posts), size)]
    for number, chunk in enumerate(chunks, 1):
        served = page(engine, chunk, number, last=number == len(chunks), thread=thread)
        server.pages[address(engine, number, thread)] = served
    return server.url + address(engine, 1, thread)
