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
