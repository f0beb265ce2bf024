"""Metro positions to draw."""

from itertools import cycle

from adjudicator.games.metro.state import moscow

FACTIONS = {
    "Коммуна": ("sokolniki", "#c62828"),
    "Орден": ("smolenskaya_3", "#283593"),
    "Четвёртый Рейх": ("pushkinskaya", "#212121"),
    "Вольные торговцы": ("tulskaya", "#f9a825"),
    "Севастопольская империя": ("sevastopolskaya", "#2e7d32"),
    "Белая гвардия": ("sokol", "#fafafa"),
    "Бауманский альянс": ("baumanskaya", "#6a1b9a"),
    "Братва": ("kitay_gorod_6", "#00acc1"),
    "Содружество ВДНХ": ("vdnkh", "#f06292"),
}


def late_game():
    """Moscow with nine factions, and every kind of gate, checkpoint, threat and flood."""
    start = moscow.position() | {"turn": 24, "to_move": "Коммуна", "factions": {}}
    stations, links = start["stations"], start["links"]
    near = {id: [] for id in stations}
    for a, b in (key.split(":") for key in links):
        near[a].append(b)
        near[b].append(a)
    states, levels = (
        cycle(["closed", "open", "welded", "open", "broken"]),
        cycle([0, 1, 0, 2, 0, 0, 3]),
    )
    for number, (name, (capital, colour)) in enumerate(FACTIONS.items(), 1):
        start["factions"][name] = {
            **{"trip": f"!t{number}", "ideology": "socialism", "colour": colour},
            **{"capital": capital, "food": number * 3, "weapons": 12 - number, "tech": 4},
            **{"books": number % 3, "heavy_cars": number % 2, "trophies": number % 4},
        }
        held = [capital]
        for id in held:
            station = stations[id]
            station["owner"] = name
            station["gates"] = {mouth: next(states) for mouth in station["gates"]}
            station["checkpoints"] = {mouth: next(levels) for mouth in station["gates"]}
            free = [
                one for one in near[id] if stations[one]["owner"] in ("independent", "abandoned")
            ]
            held += [one for one in free if one not in held][: 8 - len(held)]
    for id in ("lyublino", "bratislavskaya"):
        stations[id] |= {"condition": "flooded", "owner": None}
    links["bratislavskaya:lyublino"]["condition"] = "flooded"
    links["paveletskaya_2:paveletskaya_5"]["condition"] = "destroyed"
    links["aviamotornaya:shosse_entuziastov"]["condition"] = "destroyed"
    stations["polyanka"]["threats"] = ["radiation"]
    return start


def without_coordinates(start):
    for station in start["stations"].values():
        del station["x"], station["y"]
    return start
