"""The animals that a class's students go by: each picture's name, and what it is called.

None is a playground insult in English or French. Those that a young child could take for another
(the shark for the dolphin) come last, so that a smaller class never meets them.
"""

import re
from functools import cache

from seasonkit.core.i18n import LANGUAGES, N_, _, listed, speaking
from seasonkit.core.i18n.players import ANIMALS

CLASS_ANIMALS: dict[str, str] = {
    **ANIMALS,
    "lion": N_("Lion"),
    "turtle": N_("Turtle"),
    "butterfly": N_("Butterfly"),
    "penguin": N_("Penguin"),
    "giraffe": N_("Giraffe"),
    "octopus": N_("Octopus"),
    "panda": N_("Panda"),
    "ladybug": N_("Ladybug"),
    "dolphin": N_("Dolphin"),
    "duck": N_("Duck"),
    "zebra": N_("Zebra"),
    "kitten": N_("Kitten"),
    "dinosaur": N_("Dinosaur"),
    "bee": N_("Bee"),
    "flamingo": N_("Flamingo"),
    "hedgehog": N_("Hedgehog"),
    "fish": N_("Fish"),
    "koala": N_("Koala"),
    "parrot": N_("Parrot"),
    "starfish": N_("Starfish"),
    "puppy": N_("Puppy"),
    "crocodile": N_("Crocodile"),
    "squirrel": N_("Squirrel"),
    "swan": N_("Swan"),
    "tiger": N_("Tiger"),
    "crab": N_("Crab"),
    "pony": N_("Pony"),
    "caterpillar": N_("Caterpillar"),
    "toucan": N_("Toucan"),
    "lamb": N_("Lamb"),
    "seahorse": N_("Seahorse"),
    "wolf": N_("Wolf"),
    "dragonfly": N_("Dragonfly"),
    "kangaroo": N_("Kangaroo"),
    "eagle": N_("Eagle"),
    "jellyfish": N_("Jellyfish"),
    "llama": N_("Llama"),
    "blue-jay": N_("Blue Jay"),
    "chameleon": N_("Chameleon"),
    "otter": N_("Otter"),
    "shark": N_("Shark"),
    "hummingbird": N_("Hummingbird"),
}


def animals_translated(team: str) -> str:
    """Such as "Renard et Hibou", in the language in use. Any other text is left alone."""
    english = [_in_english().get(name, "") for name in re.split(", | and | et ", team)]
    return listed([_(name) for name in english]) if all(english) else team


@cache
def _in_english() -> dict[str, str]:
    names: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            names |= {_(name): name for name in CLASS_ANIMALS.values()}
    return names
