# `make openapi` writes this file from the OpenAPI document.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Abandon(TypedDict):
    type: Literal["abandon"]
    cause: NotRequired[Literal["cancelled", "game_error", "removed", "restored", "voided"]]
    invitee: NotRequired[int]
    without_game: NotRequired[bool]


class Account(TypedDict):
    id: str
    name: str
    external_id: str | None
    banned: bool
    created_at: str


class AccountChange(TypedDict):
    name: NotRequired[str | None]
    banned: NotRequired[bool | None]


class AccountPage(TypedDict):
    items: list[Account]
    next: str | None


Actor: TypeAlias = Literal["player", "bot", "server"]


AttackStat: TypeAlias = Literal["pina", "puteada", "coma_alcoholico"]


class BetweenField(TypedDict):
    type: Literal["between"]
    name: str
    least: int
    most: int


class Block(TypedDict):
    id: str
    name: str
    created_at: str


class BlockPage(TypedDict):
    items: list[Block]
    next: str | None


BotLevel: TypeAlias = Literal["easy", "hard"]


Card: TypeAlias = Literal[
    "tomate",
    "berenjena",
    "mazorca",
    "brocoli",
    "mutante",
    "oruga",
    "escarabajo",
    "cuervo",
    "caracol",
    "langosta",
    "remedio_tomate",
    "remedio_berenjena",
    "remedio_mazorca",
    "remedio_brocoli",
    "remedio_abuela",
    "urraca",
    "rebrote",
    "cambio_de_cesta",
    "abono_turbo",
    "chaparron",
    "mariquitas",
    "trueque",
    "cambio_de_huerto",
    "vendaval",
    "carretilla",
    "tirachinas",
]


class CardsComposted(TypedDict):
    type: Literal["plaga.cards_composted"]
    seat: int
    held: int
    composted: list[Card]


class CardsDrawn(TypedDict):
    type: Literal["plaga.cards_drawn"]
    seat: int
    count: int
    cards: list[Card] | None
    held: int
    deck: int


class CazadorCharacter(TypedDict):
    id: str
    name: str
    nature: str
    pina: int
    aguante: int
    puteada: int
    calentura: int
    coma_alcoholico: int


class CazadorFighter(TypedDict):
    id: str
    pina: int
    aguante: int
    puteada: int
    calentura: int
    coma_alcoholico: int


class CazadorSeat(TypedDict):
    pile: int
    cards: int
    defeats: int
    dice: list[int]
    fighter: CazadorFighter | None


class CharacterRescued(TypedDict):
    type: Literal["cazador.character_rescued"]
    seat: int
    character: str
    pile: int


class CharactersDealt(TypedDict):
    type: Literal["cazador.characters_dealt"]
    piles: list[int]
    order: list[list[str]] | None


class Check(TypedDict):
    name: str
    ok: bool | None
    version: int | None
    detail: str


class CommandSignature(TypedDict):
    seen: int
    signature: str
    version: int


class CompostCards(TypedDict):
    type: Literal["plaga.compost"]
    cards: list[Card]


class CompostReshuffled(TypedDict):
    type: Literal["plaga.compost_reshuffled"]
    deck: int
    order: list[Card] | None


Crop: TypeAlias = Literal["tomate", "berenjena", "mazorca", "brocoli", "mutante"]


CropState: TypeAlias = Literal["bare", "infested", "protected", "greenhouse"]


class CropsHarvested(TypedDict):
    type: Literal["plaga.crops_harvested"]
    seat: int
    crops: list[Crop]


class Decline(TypedDict):
    type: Literal["decline"]
    invitee: int


class Defend(TypedDict):
    type: Literal["cazador.defend"]


class Device(TypedDict):
    id: str
    created_at: str
    current: bool
    by_operator: bool
    made_recovery_code: bool
    last_used_on: str | None


class DeviceList(TypedDict):
    items: list[Device]


class DiceLost(TypedDict):
    type: Literal["cazador.dice_lost"]
    seat: int
    lost: list[int]
    dice: list[int]
    power: int


class Disqualified(TypedDict):
    type: Literal["disqualified"]
    entrant: int


class DuelSettled(TypedDict):
    type: Literal["cazador.duel_settled"]
    outcome: Literal["knockout", "tie", "truce", "win"]
    characters: list[str]
    powers: list[int] | None
    winner: int | None
    defeated: str | None
    piles: list[int]
    defeats: list[int]


Effect: TypeAlias = Literal["boost", "weaken", "reroll", "rescue", "substitute", "truce"]


class Entered(TypedDict):
    type: Literal["entered"]
    player_id: str


class ExtraPlayGranted(TypedDict):
    type: Literal["plaga.extra_play_granted"]
    seat: int


class FeedReceipt(TypedDict):
    position: int
    hash: str
    signed_at: str
    public_key: str
    signature: str


class FieldWords(TypedDict):
    label: str
    items: list[str]


class FighterSubstituted(TypedDict):
    type: Literal["cazador.fighter_substituted"]
    seat: int
    withdrawn: str
    fighter: CazadorFighter


class Forfeit(TypedDict):
    winner: int
    absent: int


class FormItem(TypedDict):
    form: int
    field: int
    item: int


class FormWords(TypedDict):
    title: str
    fields: list[FieldWords]


Format: TypeAlias = Literal["round_robin", "swiss"]


class GameRating(TypedDict):
    rating: float
    mu: float
    sigma: float
    matches: int
    provisional: bool
    game: str


class GardenAbandoned(TypedDict):
    type: Literal["plaga.garden_abandoned"]
    seat: int
    composted: list[Card]


class GardensExchanged(TypedDict):
    type: Literal["plaga.gardens_exchanged"]
    seat: int
    rival: int


class HandBlownAway(TypedDict):
    type: Literal["plaga.hand_blown_away"]
    seat: int
    composted: list[Card]


class HandsExchanged(TypedDict):
    type: Literal["plaga.hands_exchanged"]
    seat: int
    rival: int
    held: int
    rival_held: int
    given: list[Card] | None
    taken: list[Card] | None


class Health(TypedDict):
    status: str


class InitiativeRolled(TypedDict):
    type: Literal["cazador.initiative_rolled"]
    dice: list[int]
    winner: int | None


class InvitationDeclined(TypedDict):
    type: Literal["invitation_declined"]
    seat: int | None
    invitee: int | None


ItemType: TypeAlias = Literal[
    "match_started",
    "match_ended",
    "match_voided",
    "turn_waiting",
    "player_erased",
    "restored",
    "invited",
    "deadline_near",
]


class JoinRequest(TypedDict):
    entropy: NotRequired[str | None]
    key: NotRequired[str | None]


Kind: TypeAlias = Literal["crop", "pest", "remedy", "trick"]


class LaidPiece(TypedDict):
    words: str
    picture: str | None
    count: int
    seat: int | None
    moves: list[int]
    items: list[FormItem]


Language: TypeAlias = Literal["es", "en"]


class Leave(TypedDict):
    type: Literal["leave"]


class Link(TypedDict):
    code: str
    expires_at: str


class MatchCounts(TypedDict):
    lobby: int
    playing: int
    finished: int
    abandoned: int


class MatchStarted(TypedDict):
    type: Literal["match_started"]
    entropy: str | None
    order: NotRequired[list[int] | None]
    teams: NotRequired[list[int] | None]
    lobby_digest: NotRequired[str]


class MatchesArranged(TypedDict):
    type: Literal["matches_arranged"]


class Me(TypedDict):
    id: str
    name: str
    recovery_code_at: str | None


class Meeting(TypedDict):
    match_id: str
    entrants: list[int]


class Message(TypedDict):
    number: int
    at: str
    player_id: str
    text: str


class MessagePage(TypedDict):
    items: list[Message]
    next: int


class NameChange(TypedDict):
    name: str


class NewAccount(TypedDict):
    name: str
    external_id: NotRequired[str | None]


LocalPlayer: TypeAlias = str


class NewMessage(TypedDict):
    text: str


class NewPlayer(TypedDict):
    name: str


class NewReport(TypedDict):
    player_id: str
    reason: str


class NewSeek(TypedDict):
    game: str
    seats: int
    turn_seconds: Literal[30, 120, 86400]
    bots_after: NotRequired[int | None]


class NewTicket(TypedDict):
    ticket: str


class NewToken(TypedDict):
    token: str


class NewWebhook(TypedDict):
    url: str
    types: NotRequired[list[ItemType] | None]
    after: NotRequired[int | None]


class NodeUp(TypedDict):
    id: str
    host: str
    pid: int
    started_at: str
    seen_at: str


class OneOfField(TypedDict):
    type: Literal["one_of"]
    name: str
    items: list[Any]


class OperatorAction(TypedDict):
    number: int
    at: str
    key_id: str
    action: str
    target: str | None
    reason: str | None


class OptionsSummary(TypedDict):
    deck_name: NotRequired[str]
    expansions: NotRequired[list[str]]


class PassResponse(TypedDict):
    type: Literal["cazador.pass"]


Pest: TypeAlias = Literal["oruga", "escarabajo", "cuervo", "caracol", "langosta"]


Phase: TypeAlias = Literal["attack", "defend", "respond"]


class PhaseOpened(TypedDict):
    type: Literal["cazador.phase_opened"]
    phase: Phase
    seats: list[int]


class PlagaPlayStopped(TypedDict):
    type: Literal["plaga.play_stopped"]


class PlagaTableLaid(TypedDict):
    type: Literal["plaga.table_laid"]
    seats: int
    deck: int
    order: list[Card] | None


class PlayCard(TypedDict):
    type: Literal["plaga.play"]
    card: Card
    rival: NotRequired[int | None]
    rival_crop: NotRequired[Crop | None]
    own_crop: NotRequired[Crop | None]


class Player(TypedDict):
    id: str
    name: str


class PlayerProfile(TypedDict):
    id: str
    name: str
    ratings: list[GameRating]


class PlayerTicket(TypedDict):
    ticket: str


class Problem(TypedDict):
    status: int
    title: str
    detail: str
    code: str
    rule: str | None
    version: int | None
    field: str | None


class ProjectionLag(TypedDict):
    name: str
    behind: int


class PublicPushKey(TypedDict):
    public_key: str


class PushKeys(TypedDict):
    p256dh: str
    auth: str


class PushSubscription(TypedDict):
    endpoint: str
    keys: PushKeys
    expirationTime: NotRequired[int | None]


class RatedPlayer(TypedDict):
    rating: float
    mu: float
    sigma: float
    matches: int
    provisional: bool
    player_id: str
    name: str


class Receipt(TypedDict):
    match_id: str
    version: int
    hash: str
    commitment: str
    signed_at: str
    public_key: str
    signature: str


class RecoveryCode(TypedDict):
    code: str


class RegisteredPlayer(TypedDict):
    id: str
    name: str
    token: str


class Reinstated(TypedDict):
    type: Literal["reinstated"]
    entrant: int


Remedy: TypeAlias = Literal[
    "remedio_tomate", "remedio_berenjena", "remedio_mazorca", "remedio_brocoli", "remedio_abuela"
]


class RemoveSeat(TypedDict):
    type: Literal["remove_seat"]
    seat: int
    bar: NotRequired[bool]


class Report(TypedDict):
    id: str
    created_at: str
    match_id: str
    reporter_id: str
    player_id: str
    reason: str


class ReportInFull(TypedDict):
    id: str
    created_at: str
    match_id: str
    reporter_id: str
    player_id: str
    reason: str
    reporter_name: str
    player_name: str
    banned: bool
    messages: list[Message]


class ReportPage(TypedDict):
    items: list[ReportInFull]
    next: str | None


class RerollFunction(TypedDict):
    effect: Literal["reroll"]
    whose: Literal["own", "rival"]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class RescueFunction(TypedDict):
    effect: Literal["rescue"]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class Resign(TypedDict):
    type: Literal["resign"]
    cause: NotRequired[str]


class ResponsePassed(TypedDict):
    type: Literal["cazador.response_passed"]
    seat: int


class Result(TypedDict):
    winner: int | None
    reason: str
    winners: NotRequired[list[int]]
    ranks: NotRequired[list[int] | None]
    scores: NotRequired[list[int] | None]
    draw: NotRequired[bool]


class Returned(TypedDict):
    type: Literal["returned"]
    entrant: int


RollCause: TypeAlias = Literal["attack", "defend", "boost", "reroll"]


class RompepelotasDrawn(TypedDict):
    type: Literal["cazador.rompepelotas_drawn"]
    seat: int
    card: str | None
    hand: list[str] | None
    cards: int
    rompepelotas_deck: int


class RompepelotasShuffled(TypedDict):
    type: Literal["cazador.rompepelotas_shuffled"]
    rompepelotas_deck: int
    order: list[str] | None


class RompepelotasUsed(TypedDict):
    type: Literal["cazador.rompepelotas_used"]
    seat: int
    card: str
    function: int
    effect: Effect
    cards: int


class Room(TypedDict):
    code: str
    game: str
    names: list[str]
    max_seats: int


class RoundPaired(TypedDict):
    type: Literal["round_paired"]
    round: int
    meetings: list[Meeting]
    byes: list[int]
    forfeits: NotRequired[list[Forfeit]]


class ScoreAnnulled(TypedDict):
    type: Literal["score_annulled"]
    meeting: Meeting
    points: list[tuple[int, int]]


class Seat(TypedDict):
    seat: int
    name: str
    player_id: str | None
    bot: str | None
    in_play: bool
    team: int | None
    left_by: Literal["resigned", "timed_out"] | None
    key: str | None


class SeatLeft(TypedDict):
    type: Literal["seat_left"]
    seat: int
    removed: bool
    host: int | None
    barred: NotRequired[bool]


class SeatPresence(TypedDict):
    seat: int
    present: bool


class SeatResigned(TypedDict):
    type: Literal["seat_resigned"]
    seat: int


class SeatTaken(TypedDict):
    type: Literal["seat_taken"]
    seat: int
    occupant: int
    name: str
    player_id: str | None
    bot: str | None
    host: int | None
    entropy: str | None
    key: NotRequired[str]


class SeatTimedOut(TypedDict):
    type: Literal["seat_timed_out"]
    seat: int
    timeouts: int


class SeatsAwaited(TypedDict):
    type: Literal["seats_awaited"]
    seats: list[int]
    deadline: str | None
    window: NotRequired[int]


class Seek(TypedDict):
    id: str
    game: str
    seats: int
    turn_seconds: Literal[30, 120, 86400]
    expires_at: str


class SeekPage(TypedDict):
    items: list[Seek]
    next: str | None


class SigningKey(TypedDict):
    public_key: str
    retired: bool
    retired_at: str | None


class SomeField(TypedDict):
    type: Literal["some"]
    name: str
    items: list[Any]
    least: int
    most: int


class Standing(TypedDict):
    rank: int
    player_id: str
    name: str
    points: float
    played: int
    withdrawn: bool
    byes: int
    disqualified: bool
    tiebreak: float


class Start(TypedDict):
    type: Literal["start"]
    entropy: NotRequired[str | None]
    partner: NotRequired[int]


Stat: TypeAlias = Literal["pina", "aguante", "puteada", "calentura", "coma_alcoholico"]


Status: TypeAlias = Literal["lobby", "playing", "finished", "abandoned"]


class SubstituteFunction(TypedDict):
    effect: Literal["substitute"]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class Summary(TypedDict):
    id: str
    game: str
    rules_version: int
    options: OptionsSummary
    public: bool
    code: str | None
    status: Status
    version: int
    hash: str
    commitment: str
    host: int | None
    turn_seconds: int | None
    deadline: str | None
    seats: list[Seat]
    awaiting: list[int]
    result: Result | None
    created_at: str
    started_at: str | None
    ended_at: str | None
    tag: str | None
    rated: bool
    voided: bool
    signed: bool
    tournament_id: str | None
    round: int | None
    invited: list[str]


class TalkMessage(TypedDict):
    type: Literal["message"]
    match_id: str
    message: Message


class TicketRequest(TypedDict):
    seat: NotRequired[int | None]


class TokenRequest(TypedDict):
    code: str


class Tournament(TypedDict):
    id: str
    name: str
    game: str
    format: Format
    status: Literal["cancelled", "finished", "open", "playing"]
    round: int
    rounds: int | None
    seats: int
    turn_seconds: int
    lobby_seconds: int
    public: bool
    rated: bool
    signed: bool
    creator_id: str | None
    standings: list[Standing]


class TournamentEnded(TypedDict):
    type: Literal["ended"]
    status: Literal["cancelled", "finished"]
    forfeits: NotRequired[list[Forfeit]]


class TournamentPage(TypedDict):
    items: list[Tournament]
    next: str | None


class TournamentStarted(TypedDict):
    type: Literal["started"]
    rounds: int


class TournamentTerms(TypedDict):
    name: str
    game: str
    rules_version: int
    format: Format
    seats: int
    turn_seconds: int
    rounds: int | None
    lobby_seconds: int
    public: bool
    signed: bool
    tournament_version: int


class TroubledJob(TypedDict):
    kind: str
    key: str
    since: str
    failures: int
    last_error: str | None


class TruceFunction(TypedDict):
    effect: Literal["truce"]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class TurnStarted(TypedDict):
    type: Literal["plaga.turn_started"]
    seat: int


class TypedField(TypedDict):
    type: Literal["typed"]
    name: str
    longest: int


class UseRompepelotas(TypedDict):
    type: Literal["cazador.use"]
    card: str
    function: int
    character: NotRequired[str | None]


class Verdict(TypedDict):
    valid: bool
    checks: list[Check]


class VoidRequest(TypedDict):
    reason: str


class WeakenFunction(TypedDict):
    effect: Literal["weaken"]
    amount: int
    stat: NotRequired[Stat | None]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class Webhook(TypedDict):
    id: str
    url: str
    types: list[ItemType]
    position: int
    active: bool
    failing_since: str | None
    last_error: str | None


class WebhookChange(TypedDict):
    active: bool


class WebhookLag(TypedDict):
    id: str
    behind: int


class WebhookPage(TypedDict):
    items: list[Webhook]
    next: str | None


class Withdrew(TypedDict):
    type: Literal["withdrew"]
    entrant: int
    by_operator: bool
    by_creator: NotRequired[bool]


class Words(TypedDict):
    es: str
    en: str


ZoneShape: TypeAlias = Literal["row", "hand", "pile", "trick"]


class ActionPage(TypedDict):
    items: list[OperatorAction]
    next: str | None


class AddBot(TypedDict):
    type: Literal["add_bot"]
    level: NotRequired[BotLevel]


class AllMatchPage(TypedDict):
    items: list[Summary]
    next: str | None


class Attack(TypedDict):
    type: Literal["cazador.attack"]
    stat: AttackStat


class AttackChosen(TypedDict):
    type: Literal["cazador.attack_chosen"]
    seat: int
    stat: AttackStat
    answer: Stat


class BoostFunction(TypedDict):
    effect: Literal["boost"]
    amount: int
    stat: NotRequired[Stat | None]
    phases: NotRequired[list[Phase] | None]
    nature: NotRequired[str | None]


class CardPlayed(TypedDict):
    type: Literal["plaga.card_played"]
    seat: int
    card: Card
    rival: int | None
    rival_crop: Crop | None
    own_crop: Crop | None
    held: int
    composted: list[Card]


class CazadorCardHelp(TypedDict):
    id: str
    name: Words
    help: Words
    functions: list[Words]


class CazadorTable(TypedDict):
    game: Literal["cazador"]
    attacker: int | None
    phase: Phase | None
    stat: AttackStat | None
    defeated: list[str]
    rompepelotas_deck: int
    discards: list[str]
    hand: list[str] | None
    seats: list[CazadorSeat]


Command: TypeAlias = (
    AddBot
    | RemoveSeat
    | Start
    | Leave
    | Resign
    | PlayCard
    | CompostCards
    | Attack
    | Defend
    | PassResponse
    | UseRompepelotas
)


class CommandRequest(TypedDict):
    command: Command
    seat: NotRequired[int | None]
    expected_version: NotRequired[int | None]
    expected_hash: NotRequired[str | None]
    signature: NotRequired[str | None]


class CreatedWebhook(TypedDict):
    id: str
    url: str
    types: list[ItemType]
    secret: str


class DiceRolled(TypedDict):
    type: Literal["cazador.dice_rolled"]
    seat: int
    cause: RollCause
    stat: Stat
    rolled: list[int]
    dice: list[int]
    power: int


class DuelStarted(TypedDict):
    type: Literal["cazador.duel_started"]
    attacker: int
    phase: Phase
    fighters: list[CazadorFighter]
    piles: list[int]


class FeedItem(TypedDict):
    position: int
    at: str
    type: ItemType
    match_id: str | None
    version: int | None
    player_id: str | None
    player_hash: str | None
    match: Summary | None
    back_to: int | None
    entry_hash: str | None
    hash: str | None


class FeedPage(TypedDict):
    items: list[FeedItem]
    next: int


class FighterBoosted(TypedDict):
    type: Literal["cazador.fighter_boosted"]
    seat: int
    stat: Stat | None
    amount: int
    fighter: CazadorFighter


class FighterWeakened(TypedDict):
    type: Literal["cazador.fighter_weakened"]
    seat: int
    stat: Stat | None
    amount: int
    fighter: CazadorFighter


class InvitationMessage(TypedDict):
    type: Literal["invitation"]
    match: Summary
    open: bool


class InvitationPage(TypedDict):
    items: list[Summary]
    next: str | None


class Join(TypedDict):
    type: Literal["join"]
    player: Player
    entropy: str | None
    key: NotRequired[str]


class KeyList(TypedDict):
    items: list[SigningKey]


class LaidZone(TypedDict):
    id: str
    seat: int | None
    shape: ZoneShape
    label: str | None
    pieces: list[LaidPiece]


class LeaderboardPage(TypedDict):
    items: list[RatedPlayer]
    next: str | None


class MatchEnded(TypedDict):
    type: Literal["match_ended"]
    status: Literal["abandoned", "finished"]
    result: Result
    lobby_digest: NotRequired[str]


class MatchPage(TypedDict):
    items: list[Summary]
    next: str | None


class MatchPresence(TypedDict):
    seats: list[SeatPresence]


class MatchReplaced(TypedDict):
    type: Literal["match_replaced"]
    match_id: str
    round: int
    number: int
    meeting: Meeting


class MatchScored(TypedDict):
    type: Literal["match_scored"]
    meeting: Meeting
    points: list[tuple[int, int]]
    absent: NotRequired[list[int]]
    teams: NotRequired[list[int]]


Move: TypeAlias = PlayCard | CompostCards | Attack | Defend | PassResponse | UseRompepelotas


Fields: TypeAlias = SomeField | OneOfField | BetweenField | TypedField


class MoveForm(TypedDict):
    move: int
    fields: list[Fields]


class MySummary(TypedDict):
    id: str
    game: str
    rules_version: int
    options: OptionsSummary
    public: bool
    code: str | None
    status: Status
    version: int
    hash: str
    commitment: str
    host: int | None
    turn_seconds: int | None
    deadline: str | None
    seats: list[Seat]
    awaiting: list[int]
    result: Result | None
    created_at: str
    started_at: str | None
    ended_at: str | None
    tag: str | None
    rated: bool
    voided: bool
    signed: bool
    tournament_id: str | None
    round: int | None
    invited: list[str]
    my_seats: list[int]


class PlagaCard(TypedDict):
    id: Card
    kind: Kind
    copies: int
    name: Words
    help: Words
    goes_on: list[Crop]
    fields: list[str]


class PlagaCropState(TypedDict):
    id: CropState
    name: Words
    healthy: bool


class Plot(TypedDict):
    crop: Crop
    state: CropState
    pest: Pest | None
    remedies: list[Remedy]


class RemedyStolen(TypedDict):
    type: Literal["plaga.remedy_stolen"]
    seat: int
    plot: Plot


Functions: TypeAlias = (
    BoostFunction
    | WeakenFunction
    | RerollFunction
    | RescueFunction
    | SubstituteFunction
    | TruceFunction
)


class Rompepelotas(TypedDict):
    id: str
    name: str
    functions: list[Functions]


class RoundSummary(TypedDict):
    id: str
    game: str
    rules_version: int
    options: OptionsSummary
    public: bool
    code: str | None
    status: Status
    version: int
    hash: str
    commitment: str
    host: int | None
    turn_seconds: int | None
    deadline: str | None
    seats: list[Seat]
    awaiting: list[int]
    result: Result | None
    created_at: str
    started_at: str | None
    ended_at: str | None
    tag: str | None
    rated: bool
    voided: bool
    signed: bool
    tournament_id: str | None
    round: int
    invited: list[str]


class RoundSummaryPage(TypedDict):
    items: list[RoundSummary]
    next: str | None


class SeatPlot(TypedDict):
    seat: int
    plot: Plot


class ServerStatus(TypedDict):
    players: int
    matches: MatchCounts
    nodes: list[NodeUp]
    projections: list[ProjectionLag]
    webhooks: list[WebhookLag]
    jobs: list[TroubledJob]


class ViewWords(TypedDict):
    table: list[str]
    moves: list[str]
    forms: list[FormWords]
    layout: list[LaidZone] | None


class CazadorDeck(TypedDict):
    name: str
    characters: list[CazadorCharacter]
    rompepelotas: list[Rompepelotas]


class CazadorExpansion(TypedDict):
    name: str
    characters: NotRequired[list[CazadorCharacter] | None]
    rompepelotas: NotRequired[list[Rompepelotas] | None]


class CropCarted(TypedDict):
    type: Literal["plaga.crop_carted"]
    seat: int
    rival: int
    plot: Plot


class CropCured(TypedDict):
    type: Literal["plaga.crop_cured"]
    seat: int
    plot: Plot
    composted: list[Card]


class CropInfested(TypedDict):
    type: Literal["plaga.crop_infested"]
    seat: int
    plot: Plot


class CropPlanted(TypedDict):
    type: Literal["plaga.crop_planted"]
    seat: int
    plot: Plot


class CropProtected(TypedDict):
    type: Literal["plaga.crop_protected"]
    seat: int
    plot: Plot


class CropRegrown(TypedDict):
    type: Literal["plaga.crop_regrown"]
    seat: int
    plot: Plot
    index: int


class CropUprooted(TypedDict):
    type: Literal["plaga.crop_uprooted"]
    seat: int
    crop: Crop
    attacker: int
    replanted: Plot | None
    composted: list[Card]


class CropsExchanged(TypedDict):
    type: Literal["plaga.crops_exchanged"]
    seat: int
    rival: int
    given: Plot
    taken: Plot


class GreenhouseBuilt(TypedDict):
    type: Literal["plaga.greenhouse_built"]
    seat: int
    plot: Plot


class MyMatchPage(TypedDict):
    items: list[MySummary]
    next: str | None


class Options(TypedDict):
    deck: NotRequired[CazadorDeck | None]
    expansions: NotRequired[list[CazadorExpansion] | None]


class PestFlung(TypedDict):
    type: Literal["plaga.pest_flung"]
    seat: int
    plot: Plot


class PestRepelled(TypedDict):
    type: Literal["plaga.pest_repelled"]
    seat: int
    plot: Plot
    composted: list[Card]


class PestsEaten(TypedDict):
    type: Literal["plaga.pests_eaten"]
    seat: int
    plots: list[Plot]
    composted: list[Card]


class PlagaCatalog(TypedDict):
    cards: list[PlagaCard]
    crop_states: list[PlagaCropState]
    crops_to_harvest: int
    hand_size: int


class PlagaSeat(TypedDict):
    cards: int
    garden: list[Plot]


class PlagaTable(TypedDict):
    game: Literal["plaga"]
    turn: int | None
    extra_play: bool
    deck: int
    compost: list[Card]
    hand: list[Card] | None
    seats: list[PlagaSeat]


class RemediesWashedAway(TypedDict):
    type: Literal["plaga.remedies_washed_away"]
    plots: list[SeatPlot]
    composted: list[Card]


Table: TypeAlias = PlagaTable | CazadorTable


class TournamentCreated(TypedDict):
    type: Literal["created"]
    player_id: str | None
    terms: TournamentTerms
    options: Options


class TournamentEntry(TypedDict):
    version: int
    at: str
    event: (
        TournamentCreated
        | Entered
        | Withdrew
        | Returned
        | Disqualified
        | Reinstated
        | TournamentStarted
        | RoundPaired
        | MatchesArranged
        | MatchScored
        | ScoreAnnulled
        | MatchReplaced
        | TournamentEnded
    )


class TournamentLogPage(TypedDict):
    items: list[TournamentEntry]
    next: str | None


class View(TypedDict):
    id: str
    game: str
    rules_version: int
    options: OptionsSummary
    public: bool
    code: str | None
    status: Status
    version: int
    hash: str
    commitment: str
    host: int | None
    turn_seconds: int | None
    deadline: str | None
    seats: list[Seat]
    awaiting: list[int]
    result: Result | None
    created_at: str
    started_at: str | None
    ended_at: str | None
    tag: str | None
    rated: bool
    voided: bool
    signed: bool
    tournament_id: str | None
    round: int | None
    you: int | None
    legal_moves: list[Move]
    table: Table | None
    words: ViewWords | None
    forms: list[MoveForm]
    window: int | None


class CazadorCatalog(TypedDict):
    notice: Words
    deck: CazadorDeck
    cards: list[CazadorCardHelp]
    answers: dict[str, str]
    stats: dict[str, Words]
    phases: dict[str, Words]
    templates: dict[str, Words]
    natures: dict[str, Words]


class Create(TypedDict):
    type: Literal["create"]
    match_id: str
    match_version: int
    game: str
    rules_version: int
    commitment: str
    options: Options
    turn_seconds: int | None
    public: bool
    creator: Player
    local_players: list[str] | None
    bots: list[BotLevel]
    entropy: str | None
    invite: NotRequired[list[str] | None]
    seated: NotRequired[bool]
    lobby_seconds: NotRequired[int | None]
    tag: NotRequired[str | None]
    rated: NotRequired[bool]
    key: NotRequired[str]
    signed: NotRequired[bool]
    tournament_id: NotRequired[str]
    round: NotRequired[int]


class MatchCreated(TypedDict):
    type: Literal["match_created"]
    match_id: str
    match_version: int
    game: str
    rules_version: int
    commitment: str
    options: Options
    options_summary: OptionsSummary
    turn_seconds: int | None
    public: bool
    local: bool
    lobby_seconds: NotRequired[int]
    tag: NotRequired[str | None]
    rated: NotRequired[bool]
    fingerprints: NotRequired[list[str]]
    signed: NotRequired[bool]
    tournament_id: NotRequired[str]
    round: NotRequired[int]


class MatchMessage(TypedDict):
    type: Literal["match"]
    view: View


class NewMatch(TypedDict):
    game: str
    options: NotRequired[Options]
    turn_seconds: NotRequired[int | None]
    public: NotRequired[bool]
    local_players: NotRequired[list[LocalPlayer] | None]
    invite: NotRequired[list[str] | None]
    seated: NotRequired[bool]
    bots: NotRequired[list[BotLevel]]
    lobby_seconds: NotRequired[int | None]
    tag: NotRequired[str | None]
    key: NotRequired[str | None]
    signed: NotRequired[bool]


class NewTournament(TypedDict):
    name: str
    game: str
    format: Format
    seats: int
    turn_seconds: int
    rounds: NotRequired[int | None]
    options: NotRequired[Options]
    lobby_seconds: NotRequired[int | None]
    public: NotRequired[bool]
    signed: NotRequired[bool]


RecordedCommand: TypeAlias = (
    Create
    | Join
    | Decline
    | AddBot
    | RemoveSeat
    | Start
    | Leave
    | Resign
    | Abandon
    | PlayCard
    | CompostCards
    | Attack
    | Defend
    | PassResponse
    | UseRompepelotas
)


Catalog: TypeAlias = PlagaCatalog | CazadorCatalog | dict[str, Any]


Event: TypeAlias = (
    MatchCreated
    | SeatTaken
    | SeatLeft
    | InvitationDeclined
    | MatchStarted
    | SeatsAwaited
    | SeatTimedOut
    | SeatResigned
    | MatchEnded
    | PlagaTableLaid
    | CardsDrawn
    | CompostReshuffled
    | TurnStarted
    | CardPlayed
    | CardsComposted
    | CropPlanted
    | CropInfested
    | PestRepelled
    | CropUprooted
    | CropProtected
    | CropCured
    | GreenhouseBuilt
    | RemedyStolen
    | CropRegrown
    | HandsExchanged
    | ExtraPlayGranted
    | RemediesWashedAway
    | PestsEaten
    | CropsExchanged
    | GardensExchanged
    | HandBlownAway
    | CropCarted
    | PestFlung
    | GardenAbandoned
    | CropsHarvested
    | PlagaPlayStopped
    | CharactersDealt
    | RompepelotasShuffled
    | InitiativeRolled
    | DuelStarted
    | AttackChosen
    | DiceRolled
    | PhaseOpened
    | ResponsePassed
    | RompepelotasUsed
    | FighterBoosted
    | FighterWeakened
    | DiceLost
    | CharacterRescued
    | FighterSubstituted
    | DuelSettled
    | RompepelotasDrawn
)


class FullEntry(TypedDict):
    version: int
    at: str
    by: Actor
    seat: int | None
    command: RecordedCommand
    events: list[Event]
    hash: str
    erased: NotRequired[bool]


class GameInfo(TypedDict):
    id: str
    name: str
    min_seats: int
    max_seats: int
    rules_version: int
    catalog: Catalog
    seat_counts: list[int]
    description: Words | None
    teams: list[list[int] | None]


class GameList(TypedDict):
    items: list[GameInfo]


class Entry(TypedDict):
    version: int
    at: str
    by: Actor
    seat: int | None
    events: list[Event]
    hash: str
    erased: NotRequired[bool]


class Export(TypedDict):
    format: Literal["tapete-match/1", "tapete-match/2"]
    match_id: str
    game: str
    seed: str
    entries: list[FullEntry]
    signatures: list[CommandSignature]
    receipt: Receipt


class Log(TypedDict):
    entries: list[Entry]
    latest_version: int


class Update(TypedDict):
    version: int
    entry: Entry
    view: View
