"""Seeded bots that play Metro as people do: in Russian posts, under a GM who posts the drafts."""
