"""A game while it is being invented. Unlike `Rules`, its die may be empty, or never end a game."""

from dataclasses import asdict, dataclass, replace

from seasonkit.core.errors import Refusal
from seasonkit.core.i18n import _
from seasonkit.core.i18n.players import LONGEST_NAME, tidy_name
from seasonkit.core.types import Json
from seasonkit.harvest.faces import CROPS, MOST_FACES, USUAL_EFFECTS, Face, face_name
from seasonkit.harvest.match import wording
from seasonkit.harvest.match.invention import Invention
from seasonkit.harvest.match.settings import OPTIONS, Settings, rule_changed, rule_value
from seasonkit.harvest.rules import EndlessRules, Rules, dump_rules, load_rules, usual_die

WAYS_TO_PLAY = ("together", "own_first", "alone")
STOCK = (
    Face("basket", picks=2),
    Face("sun", winter=-1),
    Face("storm", winter=2),
    Face("nap"),
    Face("hurry", picks=2, winter=1),
    Face("picnic", picks=1, winter=-1),
)


@dataclass(frozen=True)
class Blueprint:
    table: Rules  # all but the die
    faces: tuple[str | Face, ...]
    name: str = ""  # as typed, spaces and all
    way: str = WAYS_TO_PLAY[0]

    @classmethod
    def of(cls, rules: Rules) -> "Blueprint":
        rules = Invention("", rules).rules
        return cls(replace(rules, faces=None), rules.all_faces)

    @property
    def invention(self) -> Invention | None:
        """None until the die makes a game that ends."""
        if not self.faces:
            return None
        try:
            return Invention(self.name, replace(self.table, faces=self.faces))
        except EndlessRules:
            return None

    @property
    def on_offer(self) -> list[str | Face]:
        """The faces that can be added: the usual ones, the workshop's, and the child's own."""
        offered = (*usual_die(self.table.crops), *STOCK, *self.faces)
        return list({face_name(face): face for face in offered}.values())

    def same_game(self, other: "Blueprint") -> bool:
        return replace(self, name="") == replace(other, name="")

    def with_face(self, face: str | Face) -> "Blueprint":
        """Like faces are kept together, so that they are easy to count."""
        if len(self.faces) >= MOST_FACES:
            full = _("A die can have at most {most} faces. Tap one to take it off.")
            raise Refusal(full.format(most=MOST_FACES))
        order = list(dict.fromkeys([*self.on_offer, face]))
        return replace(self, faces=tuple(sorted([*self.faces, face], key=order.index)))

    def with_own_face(self, name: str, picks: int, winter: int) -> "Blueprint":
        try:
            face = Face(tidy_name(name), picks, winter)
        except ValueError:
            face = None
        if not name.strip():
            raise Refusal(_("Give your face a name."))
        others = [face_name(f) for f in (*USUAL_EFFECTS, *self.on_offer) if f != face]
        taken = {word.casefold() for word in (*others, *map(wording.face, others))}
        if (face.name if face else name.strip()).casefold() in taken:
            raise Refusal(_("There is already a face with that name. Try another."))
        if face is None:
            raise Refusal(_("That name cannot be used for this face. Try another."))
        return self.with_face(face)

    def without_face(self, place: int) -> "Blueprint":
        return replace(self, faces=self.faces[:place] + self.faces[place + 1 :])

    def count(self, what: str) -> tuple[int, int]:
        """Of a crop's row, the "gardens" or the "winter_pieces": how many, and the most."""
        if what in CROPS:
            return self.table.rows[CROPS.index(what)], OPTIONS["per_crop"].most
        return rule_value(self.table, what), OPTIONS[what].most

    def nudged(self, what: str, step: int) -> "Blueprint":
        now, most = self.count(what)
        wanted = min(max(now + step, 1), most)
        if what not in CROPS:
            return replace(self, table=rule_changed(self.table, what, wanted))
        rows = tuple(wanted if CROPS[at] == what else row for at, row in enumerate(self.table.rows))
        table = replace(self.table, per_crop=rows)
        return replace(self, table=Invention("", table).rules)

    def changed(self, field: str, value: object) -> "Blueprint":
        """After one field of its form has changed."""
        if field == "name":
            return replace(self, name=str(value)[:LONGEST_NAME])
        if field == "way" and value in WAYS_TO_PLAY:
            return replace(self, way=str(value))
        if field in ("finish_bonus", "snowflake_helps", "planting"):
            return replace(self, table=rule_changed(self.table, field, value))
        return self

    def as_played(self, board: Settings) -> "Blueprint":
        """With whatever a board has changed."""
        helped = WAYS_TO_PLAY[0] if self.way == "alone" else self.way
        way = board.way or (helped if board.helping else "alone")
        if self.invention == Invention(board.title, board.rules):
            return replace(self, way=way)
        return replace(Blueprint.of(board.rules), name=board.title, way=way)

    def dump(self) -> Json:
        faces = [asdict(face) if isinstance(face, Face) else face for face in self.faces]
        return {"table": dump_rules(self.table), "faces": faces, "name": self.name, "way": self.way}

    @classmethod
    def load(cls, dumped: Json) -> "Blueprint":
        faces = tuple(Face(**face) if isinstance(face, dict) else face for face in dumped["faces"])
        loaded = cls(load_rules(dumped["table"]), faces)
        return loaded.changed("name", dumped["name"]).changed("way", dumped["way"])
