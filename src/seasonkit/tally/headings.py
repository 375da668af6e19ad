"""What a tally's columns and ways of playing are called, in English and in French.

A heading is known only when all of its words are, so that "Gardens finished" is not "Gardens".
"""

import re

from seasonkit.core.spelling import word_set, words_in

_FILLER = word_set("a the of our number nombre nb de d du des le la les l optional facultatif")
_YES_OR_NO = re.compile(r" (yes (or )?no|y n|oui (ou )?non)$")


def _key(text: str) -> str:
    return _YES_OR_NO.sub("", " ".join(word for word in words_in(text) if word not in _FILLER))


def _vocabulary(**spellings: str) -> dict[str, str]:
    return {_key(one): name for name, more in spellings.items() for one in (name, *more.split(","))}


# Each is the heading of a column of marks, too, as on the printed tally sheet.
_WAYS = _vocabulary(
    alone="no helping, seul, seule, chacun pour soi, sans entraide",
    own_first="le sien d'abord",
    together="ensemble",
    free="our own way, free play, à notre façon, libre, jeu libre",
)
_COLUMNS = _WAYS | _vocabulary(
    id="game id, identifiant",
    team="team name, table, group, pair, name, équipe, nom de l'équipe, groupe, nom",
    strategy="way, way to play, way of playing, how we played, how did you play, stratégie, "
    "façon, façon de jouer",
    helping="entraide",
    no_helping_round="partie sans entraide",
    won="win, result, beat winter, we beat winter, did we win, gagné, victoire, résultat, "
    "hiver devancé, avant l'hiver",
    picked="vegetables, vegetables picked, vegetables brought in, harvested, cueillis, légumes, "
    "légumes cueillis, légumes récoltés",
    planted="out of, vegetables planted, plantés, légumes plantés",
    gardens="jardins, potagers",
    players="players or teams, joueurs, joueurs ou équipes",
    crops="kinds, kinds of vegetable, kinds of vegetables, sortes, sortes de légumes",
    per_crop="vegetables in a row, vegetables per row, légumes par rang",
    winter_pieces="pièces d'hiver",
    finish_bonus="finishing bonus, finishing a garden takes a piece off, "
    "un jardin terminé retire une pièce",
    snowflake_helps="white privilege, once finished a snowflake takes a piece off, "
    "ensuite le flocon retire une pièce",
    planting="plant first, plant first then harvest, planter puis récolter",
    faces="faces of the die",
    deal="donne",
    invention="name of the game, nom du jeu",
    for_tally="pour le bilan",
    fingerprint="empreinte",
    removed_ids="removed games",
    tally_version="version of the tally",
)
_ASIDES = word_set(
    "date day jour time heure class classe room salle local grade annee teacher enseignant "
    "enseignante note notes comment comments commentaire commentaires remarks remarques "
    "turns tours"
)
_ROW_NUMBERS = ("", "no", "n", "game", "partie", "row", "ligne")
_ABOUT_PLAY = word_set(
    "alone own together seul soi sien ensemble garden gardens jardin jardins short courte pieces "
    "planting planter"
)


def column_named(heading: str) -> str | None:
    return _COLUMNS.get(_key(heading))


def way_named(text: str) -> str | None:
    return _WAYS.get(_key(text))


def is_aside(heading: str, cells: list[str]) -> bool:
    """Is this a column that cannot change how a game is filed?"""
    if _key(heading) in _ROW_NUMBERS:
        return all(map(str.isdigit, cells))
    return _key(heading) in _ASIDES and not any(map(is_about_play, cells))


def is_about_play(text: str) -> bool:
    """Might this title or note name a way of playing, or a rule?"""
    return not _ABOUT_PLAY.isdisjoint(words_in(text))
