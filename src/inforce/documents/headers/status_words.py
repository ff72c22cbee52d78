"""The stages of a record's life, and the words that teams use for each."""

from enum import Enum

from inforce.core.sources import Status


class Stage(Enum):
    """In the order that a record passes through them."""

    PROPOSED = 1
    ADOPTED = 2
    REJECTED = 3
    EXPIRED = 4
    RETIRED = 5
    SUPERSEDED = 6

    @property
    def is_retired(self) -> bool:
        return self.value > Stage.ADOPTED.value

    @property
    def status(self) -> Status:
        return {Stage.PROPOSED: Status.PROPOSED, Stage.ADOPTED: Status.STANDING}.get(self, Status.RETIRED)


PARTLY = r"(?:part(?:ial)?ly|in[ ]parts?|partial|mostly|largely)"
SUPERSEDED = r"(?:super?[sc]e+d+ed|replaced|obsoleted|subsumed)"

# Patterns over lower-case words parted by single spaces. They are tried in this order.
WORDS = {
    Stage.ADOPTED: (
        rf"{PARTLY} (?:{SUPERSEDED}|deprecated|accepted|implemented|adopted)|{SUPERSEDED} {PARTLY}",
        r"(?:provisionally |conditionally )?(?:accepted|approved)|accept|adopt(?:ed)?|agreed|decided|ratified|enacted",
        r"signed off|confirmed|resolved|final(?:i[sz]ed)?(?! (?:draft|comment|review|call))|amended|revised",
        r"active|in (?:force|effect|use|production)|effective|current|live|living|valid|stable|stage|scheduled",
        r"implement(?:ed|able|ing)|done|completed?|finished|committed|merged",
        r"published|issued|released|shipped|deployed",
        r"akzeptiert|angenommen|accept[ée]e?|acep?tad[oa]|aceit[oa]|apro[bv]ad[oa]|accettat[oa]|принято?",
        r"adoptée?|validée?|approuvée?|en vigueur|geaccepteerd|zaakceptowan[aoy]|przyjęt[aey]",
        r"承認(?:済み?)?|採用|採択|已接受|已采纳|已批准|已通过|승인됨?|채택됨?",
    ),
    Stage.PROPOSED: (
        r"not (?:yet )?(?:been )?(?:approved|ratified|decided|final|signed off)|unapproved|undecided",
        r"not yet (?:been )?(?:accepted|adopted|agreed|reviewed)",
        r"(?:(?:first|initial|final|working|early|rough|consultation|pre) )?draft(?:ed|ing)?|wip|incomplete",
        r"propos(?:ed|al|e|ing)|pending|provisional|(?:work )?in progress|open|new|idea|tentative|tbd",
        r"(?:in|under|for|awaiting|needs|ready for|final|out for|open for|being) (?:\w+ )?(?:review(?:ed)?|discussion"
        r"|consideration|approval|comments?|consultation|sign off|development|evaluation|decision|feedback)",
        r"review(?:ing)?|(?:pre)?discussion|discussing|exploring|considering|ideation|last call|submitted|candidate",
        r"rfc|request for comments?|deferred|postponed|on hold|parked|stagnant|dormant",
        r"entwurf|vorgeschlagen|brouillon|proposée?|propuest[oa]|propost[oa]|borrador|rascunho",
        r"en (?:cours de )?(?:discussion|attente|revisi[oó]n|discusi[oó]n)|in (?:prüfung|diskussion)",
        r"voorgesteld|zaproponowan[aoy]|proponowan[aoy]|szkic|bozza|предложено?|черновик",
        r"提案中?|草案|草稿|提议|下書き|제안됨?",
    ),
    Stage.REJECTED: (
        r"reject(?:ed)?|declined|denied|refused|dismissed|turned down|not (?:accepted|adopted|pursued)",
        r"won ?t (?:do|fix|implement)|abgelehnt|rejetée?|rechazad[oa]|rejeitad[oa]|却下|不採用|已拒绝|거부됨?",
        r"verworfen|refusée?|rifiutat[oa]|afgewezen|odrzucon[aey]|отклонено?",
    ),
    Stage.EXPIRED: (r"expired|lapsed",),
    Stage.SUPERSEDED: (
        rf"{SUPERSEDED}|ersetzt|remplacée?|reemplazad[oa]|sustituid[oa]|abgelöst",
        r"sostituit[oa]|vervangen|zastąpion[aey]|substitu[ií]d[oa]|заменено?|置換済み?|已取代|已替代|대체됨",
    ),
    Stage.RETIRED: (
        r"depreci?ated|obsolete|retired|archived|inactive|outdated|out of date|historic(?:al)?|defunct|sunset(?:ted)?",
        r"withdrawn|abandoned|cancell?ed|dropped|discarded|discontinued|retracted|removed|moved",
        r"revoked|rescinded|repealed|reverted|reversed|rolled back|overruled|overturned|void|invalid(?:ated)?",
        r"no longer (?:in (?:force|effect|use)|valid|current|active|appl(?:ies|y|icable)|relevant|used|maintained)",
        r"veraltet|obsolète|dépréciée?|abandonnée?|obsolet[oa]|廃止|非推奨|已废弃|已弃用|폐기됨?",
        r"überholt|annulée?|archivée?|cancelad[oa]|deprecat[oa]|annullat[oa]",
        r"zurückgezogen|retirée?|retirad[oa]|verouderd|ingetrokken|wycofan[aey]|przestarzał[aey]|устарело?",
    ),
}
