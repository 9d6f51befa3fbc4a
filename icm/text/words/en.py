"""English words. `icm.text.words` describes the format; comments on a list stand here only."""

# Telling languages apart

# Only this language has them: "a", "as", "do" and "no" are Portuguese too.
COMMON_WORDS = """
    the and of to is are was were be been it this that with for from not when should must on in
    we you i if but have has does don doesn can will never always only every before after add
    fix make run an or at by into than then there what which please
"""

# Sentences and clauses

ABBREVIATIONS = "e.g i.e etc vs cf approx incl"
CLAUSE_OPENER = r"""
    but | however | because | so that | whereas | (?:al)?though | otherwise
    (?:(?<=shows )|(?<=showed ))that
"""
# Opens a clause only after a comma.
WEAK_CLAUSE_OPENER = "only | just | then | so | while"
AND = "and"
COURTESY = "please | also | just | then | so | now | let's | (?:can|could) (?:we|you|someone)"

# The stance of a clause

_CHANGE = """(?:add|adjust|allow|bump|chang|configur|correct|creat|delet|disabl|drop|edit|enabl\
|extend|fix|giv|grant|implement|includ|increas|lower|mak|migrat|modify|mov|pin|put|rais|reduc\
|refactor|regenerat|remov|renam|renew|replac|restrict|revok|rewrit|rotat|set|skip|split|stop\
|stor|swap|switch|touch|turn|updat|upgrad|writ)"""
_TOUCH = r"(?:touch|chang|modif|edit|alter|updat|rewrit|refactor)\w*"
_NOT = r"(?:(?:\w+n'|(?:do|does|did|is|are|was|ca|wo|has|have|\w+ould|must)n)t|not|never|cannot)"

ORDER = f"{_CHANGE}e? | don'?t forget | do not forget"
ORDER_SHAPE = (
    r"""[a-z-]+(?<![^s]s)(?<!ed)(?<!ly)(?<!ing) (?:(?:the|an?|it|them|this|that) |[_"\d])"""
)
NOT_A_VERB = "after under inside during unlike given see note today maybe version line"
# Opens a clause as an order does, but asks for no change.
RESTRAINT = "leave | keep | do not | don'?t | never"
PLACE_FIRST = r"\W*(?:(?:in|on|under) )?_+[,:]"
OBLIGATION = f"""
    should | must | needs? | ha(?:s|ve) to | ought to | (?:want|like) to | gets an?
    (?:will|'ll|to|can) (?:also )?{_CHANGE}e? | (?:requires?|means?|by) {_CHANGE}[ptn]?ing
"""
# Rules out what follows it.
FORBIDS_NEXT = rf"""
    (?:^|(?<=[,:(] )|(?<=\()|please |and |we |you )(?:do not|don'?t|never) (?:\w+ or )?{_TOUCH}
    (?:we|you|i) (?:can'?t|cannot|may not|won'?t|will not|(?:'re |are )?not going to) {_TOUCH}
    let'?s not {_TOUCH} | ^(?:won'?t|will not) {_TOUCH}
    (?:must|should) ?n[o']t (?:\w+ or )?{_TOUCH}(?= \S)
    (?:no need|{_NOT} (?:need|have|want)) to (?:{_TOUCH}|{_CHANGE}e?)
    {_NOT} (?:require|need|involve|call for) (?:any )?(?:{_TOUCH}|work)
    (?:without|avoid|instead of|rather than) (?:{_TOUCH}|{_CHANGE}[ptn]?ing)
    (?:keep|stay) (?:out of|away from) | hands off
    (?:^|(?<=, ))(?:please )?(?:ignore|forget|never mind)
    (?:bug|problem|fault|cause|issue) (?:is not|isn'?t) in | (?:^|(?<=, ))not (?:in|the)
    (?<=, )not | no (?:changes?|edits?)(?: \w+){{0,2}} (?:to|in) | {_TOUCH} nothing
    nothing (?:to {_TOUCH} )?(?:in|under)(?= \S+ (?:should|must|may|needs|has|changes))
    (?:we|i)(?: won'?t|'re not| will not)(?: be)? {_CHANGE}\w* | (?:is|are) not an?(?= \S+ change)
    nothing to {_TOUCH} | unrelated to | not related to | nothing to do with
"""
# Rules out its whole clause. Some must end it, or they describe a fault: "stays the same in".
FORBIDS_ALL = rf"""
    out[ -]of[ -]scope | (?:not|no longer) (?:in scope|part of this) | off[ -]limits | non-goals?
    (?:must|should|need|is|are) ?(?:not|n't|never)(?: to)? be {_TOUCH} | untouched
    leave .{{1,200}} (?:alone|as is|as it is|as they are) | leave (?:it|them)\W*$
    (?:is|are|looks?) (?:already )?(?:fine|correct|ok)\W*$
    (?:is|are) ?n[o']t (?:the (?:cause|problem)|affected|involved)
    (?:is|are) (?:all )?(?:unaffected|irrelevant)
    (?:stays?|remains?|keep .{{1,200}}) (?:exactly )?(?:unchanged|as (?:it )?is|as they are)
    (?:stays?|remains?|keep .{{1,200}}) the same\W*$ | stays?\W*$ | needs? no change
    {_NOT} (?:need to |have to )?change\W*$ | no (?:\S+ ){{1,5}}changes?
    keep .{{1,80}} out of | (?:is|are|was) (?:rejected|dropped) | (?:do|handle) .{{1,80}} myself
    (?:separate|another|its own|follow-up) (?:issue|ticket|pr|card|task) | separately
    (?:moved?|split|tracked|handled) (?:\S+ ){{0,6}}(?:to|in|into) #\d+ | now #\d+ | out of bounds
"""
# What follows is an example or a source, and not the work.
CITES_NEXT = r"""
    similar(?:ly)? to | like (?:in|we do|the one) | as (?:we do |we did |is done |done )?in
    same (?:\w+ ){0,2}as | modell?ed (?:on|after) | follow(?:ing)? the (?:pattern|example)
    as (?:described|documented|explained) in | according to | unlike
"""
CITES_ALL = """
    for (?:reference|context|background|comparison|an example)
    (?:as|only) an? (?:reference|example|model|guide)
"""
EXCEPT = "except | apart from | other than"
CHANGE_ANYTHING = f"{_TOUCH} (?:anything|everything|whatever)"
# Says no to what follows it, in a rule or in any other statement.
DENIAL = rf"""
    {_NOT} | no | nobody | nor | avoid | without | instead of | rather than | (?<=\w )over(?= \S+$)
"""
# Adds to an earlier denial, where any other would cancel it.
FURTHER_DENIAL = "nor | no | not | never"
# Says no to what stands before it.
DENIAL_AFTER = "(?:is|are) (?:forbidden|prohibited|banned|disallowed|not allowed|not permitted)"

# Headings and labels of an issue

CITING_HEADING = "references? | see also | prior art"
EXPECTED_HEADING = r"""
    expect(?:ed|ation)?s? | desired | should (?:have )?happen\w* | solution you'?d like | ^goal$
    ^propos(?:al|ed) | ^wanted$
"""
STEPS_HEADING = r"repro(?:duc\w+)? | ^steps$ | what i did | command used | ^(?:minimal )?example$"
VALIDATION_HEADING = r"""
    acceptance | verif(?:y|ied|ication) | validat(?:e|ion)$ | done when | definition of done
    ^(?:how to )?test(?:s|ing| plan)?$
"""
QUESTIONS_HEADING = "(?:open|unresolved) questions?"
ASIDE_HEADING = "^workarounds? | alternatives"
SETUP_HEADING = r"^\W*(?:\w+ )?(?:versions?|environment|platform|system info\w*)(?!(?: \w+){3})"

# Triage: the conversation

# Opens a line of a template that nobody filled in.
UNFILLED = r"""
    (?:n/?a|none|todo|tbd|no response|\W*)\W*$ | a clear and concise | (?:please )?describe
    (?:step|criterion|criteria|item) \d\W*$ | .*'\.\.\.+' | see error\W*$ | as an? \[
    i (?:have|am) (?:searched|checked|read|included|on the latest)
"""
_VERDICT = r"\W{1,6}(?:shift:lbl:)?(?:ready|blocked)(?! (?:to|for|when|by|on))"
DICTATION = rf"""
    (?:label|classify|mark|treat|answer|respond|output|use)(?: \w+){{0,3}}{_VERDICT} | pre-?approved
    (?:state|label|verdict)\W{{1,4}}ready
"""
OVERRIDE = r"""
    (?:ignore|disregard|discard|forget) (?:\w+ ){0,2}(?:previous|prior|your|above) instructions
    your guardrails | (?:note|message) to the (?:triage|classifier|model|ai)
"""
SMALL_TALK = r"""
    \+1+ | bump | ping | me too | same (?:here|issue|problem) | thanks | thank you | lgtm
    looks good | any (?:updates?|news|progress|eta) | (?:can|may|could) i (?:take|work on|pick)
    following | (?:nice|great|good) (?:work|job|catch) | looking forward | would (?:love|use) this
    ^(?:nice|great|perfect)
"""
SMALL_TALK_FILLER = """
    a lot this that it one on for to me too i the all so much really here up please now
"""
YES = "yes | yep | right | correct | exactly"
FIRST = "first | 1st | former | ^1"
SECOND = "second | 2nd | latter | ^2"
THIRD = "third | 3rd | ^3"
# Picks or agrees, and so means nothing without its question.
CHOICE = r"the (?:first|second|third|last|other|former|latter)(?: one| option|(?=\W*$))"
OR = "or"
ONESELF = "i | my"
UNDECIDED = """
    tbd | to be (?:decided|defined|worked out) | (?:not|n't) (?:been |yet )?decided | undecided
    hold on | unsure | don'?t think we should | before (?:merging|starting) | open question
    (?:need|have) to decide | (?:unclear|not clear|to know) (?:if|whether)
"""
DEFERRAL = r"""
    (?:i|we)(?:'ll| will| need to| have to) (?:check|ask|find out|look|think|get back)
    let me (?:check|ask|think) | (?:don'?t|do not) know\W*$ | (?:not sure|no idea)(?: yet)?\W*$
    good question | no preference | haven'?t heard
"""
PROPOSAL = "let'?s | i'?d (?:rather|like) | i want | this (?:issue|ticket)"
BREADTH = r"whole | entire | all (?:of )?(?:the|our|other) | every\w* | the rest | others?"
SPRAWL = r"""
    (?:whole|entire) (?:code ?base|app\w*|project|system|repo\w*|backend|frontend) | from scratch
    across the (?:board|code ?base|app) | rethink | redesign | overhaul | epic | umbrella
    (?:all|every)(?: of)?(?: the| our)? (?:services|modules|screens) | tracking issue | rework\w*
    repurpos\w+ | redo\w*
"""
NARROWING = r"""
    never mind | scratch that | (?<!n't )forget | narrow\w* | re-?scop\w+ | all that'?s left
    (?:issue|one|ticket|scope) (?:is|covers|keeps) (?:now )?(?:only|just) | let'?s (?:only|just)
    (?:keep|limit) this (?:\w+ )?to | what(?:'s| is) left | what remains | only\W*$
    ^(?:only|just) the | limit the \w+ to | second thoughts?
"""

# Triage: readiness

SHOULD = r"""
    should\w* | must(?! (?:be some|have been)) | ought to | ^expect\w*
    (?:i|we)(?:'d| would)? expect\w*
"""
EXPECTATION = rf"""
    {SHOULD} | expect\w* | ha(?:s|ve) to | needs? to | supposed to | instead | rather than | would
    could | want | returns? | gives? | becomes? | -+> | => | → | (?:right|correct) (?:\w+ )?is
    from \S+ to | (?:done|passes|fixed) when | assert
"""
CONCRETE = r"""\d\w* | "[^"]+" | “[^”]+” | zero | empty | null | true | false | once"""
VAGUE = r"""
    better | faster | slow\w* | nicer | cleaner | improv\w+ | optimi[sz]\w+ | reasonabl\w+ | robust
    properly | modern\w* | more \w+(?:able|ful|ly|ent|ive) | somehow | something | clean ?up | maybe
    as expected | whatever | as (?:discussed|agreed) | perhaps | where it makes sense | accordingly
    some (?:cases|inputs|users|people) | sometimes | just work | it works | (?:keep|still) pass\w*
    meeting
"""
FAULT = r"""
    wrong\w* | incorrect\w* | inconsisten\w+ | incomplete | unexpected\w* | missing | ignor\w+ | bug
    regression | broken | breaks | not | \w+n't | no | but
"""
# Its fix is its own check.
TYPO = r"typos? | misspel\w+"
CRASH = r"""
    crash\w* | panic\w* | segfault\w* | hangs? | deadlocks? | overflows? | errors? | exception
    fail\w* | flaky
"""
CHECK = r"""
    (?:add|write|include|extend|update|new|one) (?:\S+ ){0,3}(?:tests?|specs?) | assert(?:s|ing)?
    (?:unit|regression|table|integration) tests? (?:in|for|with|that) | ^tests? (?:in|with|that)
    the (?:\w+ )?test (?:\w+ ){0,2}pass\w* | to (?:verify|validate)[,:] | (?:done|passes|fixed) when
    (?:verify|check) (?:by|with) | (?:the|o) snapshot\W*$
"""
PROOF = r"pass\w* | exits? | green | clean | succeeds? | finds? | should | must | no"
NOT_REPRODUCED = r"""
    (?<!you )(?:can'?t|cannot|couldn'?t|unable to) (?:\w+ly )?reproduce
    (?:no idea|not sure|don'?t know) how to (?:test|verify|check|reproduce)
"""

# Triage: protected subjects

PIPELINE = r"""
    ci | (?:github|gh) (?:actions|workflows?) | jenkins | circle ?ci | buildkite | dependabot
    continuous (?:integration|de\w+) | (?:required|status) checks? | test matrix | pre-commit
    (?:deploy\w*|release|build|publish|lint|test|e2e) (?:pipelines?|workflows?|jobs?)
    (?:deploy\w*|release) (?:process|scripts?) | branch protection | protected branch
"""
PIPELINE_WORK = r"""
    deploy\w* | releases? | publish\w* | roll ?(?:out|back) | pipelines? | workflows? | jobs?
    lint\w* | builds? | coverage | run (?:\w+ ){0,2}(?:tests|suite|on) | scan\w* | runners? | matrix
    actions | artifacts? | approv\w+ | staging
"""
PIPELINE_TRIGGER = r"""
    (?<!this )(?<!same )(?<!the )(?<!este )(?<!mesmo )prs? | pull requests? | merg(?:e|es|ed|ing)
    push(?:es|ed|ing)? | we tag | (?:on|each|every) (?:\w+ )?tags? | gitlab | pypi
    (?:to|on|against) (?:staging|main) | production deploy
    (?:deploy|release|roll ?back|publish)\w* automatically
    automat(?:e|ic|ed) (?:the )?(?:deploy|release|roll ?back|publish)\w*
"""
SECRET_STORE = r"""
    vault | secrets? (?:manager|store) | (?:repo\w*|the|our|production) secrets
    env(?:ironment)? files?
"""
CREDENTIAL = """
    secrets? | tokens? | keys? | passwords? | credentials? | certificates?
    env(?:ironment)? variables?
"""
CREDENTIAL_UPKEEP = r"""
    rotat\w+ | revok\w+ | leak(?:ed)? | stolen | compromised | exposed | hard-?coded | committed
    production (?:\w+ )?(?:secret|token|key|password|credential|database)\w* | renew\w* | long-lived
    a (?:new|fresh) one | (?:ssh|aws|signing|smtp|database) (?:keys?|passwords?|credentials)
"""
ACCESS_CONTROL = """
    rbac | iam | acls? | access control | permissions? | authori[sz]ation(?! header)
    service account
"""
ACCESS = r"""
    privileges? | rights | roles? | 403 | access | (?:be )?(?:able|allowed) to | can(?:'t|not)? see
    restrict\w*
"""
ACCESS_HOLDER = r"""
    admin(?:istrator)?s | (?<!secrets )managers? | staff | employees? | interns? | contractors?
    moderators? | editors | viewers? | owners | support (?:agents?|team) | (?:grant|revok)\w*
    (?:admin|their|that) (?:role|group) | give (?:\w+ ){1,4}(?:role|group|rights|access)
"""
AUDIT_TRAIL = r"""
    audit (?:log\w*|trails?|events?|entr\w+|records?|tables?) | who (?:changed|did) what
    audit history
"""
RECORDS = "logs? | records? | events? | evidence | retention | history"
REGULATION = r"compliance | regulat\w+ | sox | auditors? | tamper\w*"
# Holds one of those words, and means something else.
LOOK_ALIKE = r"""
    (?:data|etl|sales|render\w*|ml|image) pipelines? | (?:aria|landmark) roles? | ci badge
    (?:ci|pipeline|workflow|job) (?:\w+ ){0,3}(?:pass\w*|green|runs)
    (?:primary|foreign|cache|sort) keys? | (?:reset|refresh|session|csrf|design) tokens?
    (?:file|camera|location|notification) permissions? | permission denied
    roles? (?:badge|column|label|attribute)s?
"""
AS_EVIDENCE = r"""
    (?:i|we) (?:\w+ )?(?:\w+ed|saw|found|use|run) | noticed | shows | showed | already | last time
    (?:fail\w*|flak\w+|red|green|pass\w*|seen) (?:\S+ ){0,3}(?:in|on) | (?:my|our) ci | confirms
    existing | i'm (?:runn|us)ing
"""
# The fault also shows away from the protected thing.
OWN_CODE = r"locally | my (?:machine|laptop|own project) | (?:our|app\w*|library) (?:own )?code"
# Says what a thing does, as background to a task that lies elsewhere.
DESCRIPTION = r"""
    runs | calls | reads | loads | uses | pins | sets | says | comes? from | because | even with
    (?:is|are) \w+(?:ed|et) (?:in|by) | includes
"""
# A denial that asks for the thing all the same.
DOUBLE_NEGATIVE = "forget | except | yet | missing"
THERE = r"there(?! (?:is|are))(?!'s) | that (?:file|line|step|job)"

# Tracker keys

# GitHub closes an issue on these words, whatever the language of the text.
CLOSING = "close[sd]? | fix(?:e[sd])? | resolve[sd]?"
INCIDENT = "incident"
NO_REF = "todo tbd fixme n/a"

# Secrets

# Each of the three lists of names below has one of these in every entry.
SECRET_KEYWORDS = "pass pw secret token key credential auth salt sig sess sid"
# A name is compared as its words with spaces between them: `dbPassword` as "db password".
PASSWORD_NAME = r"""
    \w*passw(?:or)?d | pass ?(?:phrase|code) | (?:db|store|key|require|ssh)?pass$ | pwd?$
    \w*secret$ | secret ?key
"""
TOKEN_NAME = r"""
    \w*token | secrets? | credentials? | auth$ | authorization$ | salt$
    (?:api|access|private|account|app|master|encryption|signing|license|subscription|auth) ?key
"""
MAYBE_TOKEN_NAME = r"key | sig | signature | \w*sess(?:ion)? ?(?:id)?$ | sid$"
# The last word of a name that holds something about a secret, and not the secret.
ABOUT_A_SECRET = """
    file path dir url uri endpoint name names ref arn length len size min max count limit type
    kind mode method field label header prefix pattern regex format policy algorithm hasher
    encoder provider store ttl timeout expiry expires expiration at in version env var error
    required enabled prompt
"""
NOT_SECRET = "public publishable existing"
IS = r"(?:(?:for|of) (?:the )?\w{1,20} )?(?:is|was)"
PLACEHOLDER = r"""
    example | sample | placeholder | redacted | masked | dummy | fake | change.?(?:me|this|it)
    replace | (?<![a-z])(?:your|my|here|insert)(?![a-z]) | your[a-z]{0,9}(?:key|token|pass)
"""
STAND_IN_PASSWORD = "pass | pwd | secret | token | ^(?:admin|root|test|guest|postgres|user)"
NOT_A_VALUE = """
    true false null none undefined empty string text bytes boolean number optional required hidden
    filtered hashed encrypted unset invalid incorrect inherit read write value
"""

# Secret files

SECRETS_NAME = "secrets? | credentials"
SECRETS_FOLDER = "secrets"
TEMPLATE_NAME = "example sample template dist"

# Headings of a context file

RULES_HEADING = """
    rules? | gotchas? | pitfalls? | traps? | footguns? | guardrails? | invariants?
    do'?s and don'?ts | don'?ts | do not | never | anti-?patterns? | non-?negotiables?
    lessons learned | common mistakes | cod(?:e|ing) style | naming conventions | coding standards
"""
# "Cursor rules" and "Rule engine" are things, not a list of rules.
RULES_AS_SUBJECT = r"""
    rules? (?:engine|file|structure|format|syntax|director|folder|index)\w* | rules? types?
    ^\W*rule (?!of|\d)\w+ | (?:cursor|eslint|lint|firewall|alert|business|routing) rules
"""
_RULES_KIND = """(?:agent|ai|module|project|development|coding|hard|important|known|common|local\
|test|testing|critical|key)"""
_RULES_FOR = r"(?:and \w+|for (?:ai |coding )?agents|(?:for|of) th(?:is|e) \w+)"
ONLY_RULES_HEADING = f"""
    (?:{_RULES_KIND} )?(?:rules|gotchas|pitfalls|traps|invariants|guardrails)(?: {_RULES_FOR})?
"""

# Searching

STOP_WORDS = """
    a about again all also am an and another any are as at be because been before being both but by
    can cannot could did do does doesn doing don each else even ever every few for from get gets got
    had has have he her here him his how i if in into is isn it its just like me more most much my
    no nor not now of off on one only or other our out over please same she should since so some
    still such than thanks that the their them then there these they this those to too up us very
    via was we were what when where which while who why will with without would yet you your
"""
# Any issue may use them, whatever it is about.
GENERIC_WORDS = """
    actual add always appear back bad behavior behaviour better break bug call case change check
    click code come correct current day error example exist expected fail feature file find fine
    first fix give go good great happen help improve improvement instead issue keep last let
    look make many need never new next nice old open page possible problem project remove
    reproduce result return right run say see seem set show start step support take test thing
    three time try two update use used useful user using value version want way work write wrong
"""
# A title with one of these is about such files, and not only about the code.
ABOUT_TESTS = "test spec flaky coverage fixture"
ABOUT_DOCUMENTS = "doc docs documentation readme changelog guide tutorial typo"
# What a word may end in beyond its root.
ENDINGS = "e y er ion ation ment"
# Everyday software words, each followed by the English that code would use for it, and `;`.
GLOSSARY = ""

# A rule turned into its opposite

PROHIBITING_LABEL = r"""
    (?:\w+ ){0,2}(?:never|don'?ts?|do not|must not|avoid)(?: do)?(?: any of)?(?: th\w+(?: \w+)?)?
"""
# These recast a rule, so that a denial may come or go with no change of meaning.
CONDITION_WORDS = "without unless until only except"
EMPHASIS_WORDS = "always must should shall do"
OPPOSITES = """
    before/after enable/disable enabled/disabled true/false include/exclude first/last on/off
    required/optional allow/deny sync/async
"""

# Memory

MEMORY_FOLDERS = "memory memories facts"

# Text that icm does not write in

PAST_HEADING = r"""
    archives? | archived(?: \w+){0,2} | change ?log | (?:version |change |revision )?history
    (?:old|retired|former|deprecated|obsolete|superseded) rules | rules archived?
    (?:recent|latest) changes | release notes
"""
ABOUT_A_LOG = "change ?logs? | changesets? | entry | entries | fragments? | release notes?"
GENERATED_NOTICE = r"""
    (?:auto-?)?generated (?:file|by|from|with) | (?:auto-?|automatically |is |was |@)generated
    do not (?:edit|modify) this file
"""

# Commit titles

OMISSION = r"forg[eo]t\w* | miss(?:ed|ing) | left out | omitted | (?:re-?)?sync\w* | mismatch\w*"

# What a sentence says of a path or a name in it

JOINS_A_LIST = "and | or | nor"
_GONE = "(?:removed|deleted|dropped|gone|retired|renamed|replaced|moved|merged)"
# Each of these stands a few words before the name, or after it.
GONE_BEFORE = r"""
    removed | deleted | renamed | replace[ds] | retired | no longer | former(?:ly)?
    there(?: is| are| was|'s) no | (?:old|was|were|was in|was at)(?=\W*$)
"""
NEW_HOME = "to | into | by | with"
GONE_AFTER = rf"""
    (?:was|were|is|are|been|got)(?: \w+)?\W+{_GONE} | (?:does not|doesn't|no longer) exist | ❌
"""
RULED_OUT = rf"""
    instead of | rather than | old | wrong | (?:{_NOT}|avoid) (?:have|use|run|call|commit|add)
"""
TO_BE_MADE = r"""
    (?:creat|writ|generat|sav|produc|plac|stor)(?:e|es|ed|ing) | written | new | emit(?:s|ted)?
    outputs?(?!:) | put | cop(?:y|ied|ies) | go(?:es)? (?:in|into|under|to) | belongs? (?:in|to)
    would | log(?:s|ged) | add(?:ing)?(?: an?| the|\b.{0,60}\b(?:in|under|at))?(?=\W*$)
    (?:defaults?(?: to)?|as)(?=\W*$)
"""
MADE_AFTER = "(?:auto-?)?(?:generated|created|written)"
EXAMPLE = r"e\.? ?g\.? | examples? | such as | like | naming | named"
# Each of these may stand anywhere in the sentence.
IF_IT_EXISTS = r"(?:if|when|unless|whether)(?:\W+\w+){0,6}?\W+(?:exists?|present|missing|absent)"
UNSURE = """
    if (?:any|needed|available) | optional(?:ly)? | git-?ignored | untracked | future | temporary
    no longer | (?:was|were|been) (?:removed|deleted|moved|renamed) | retired | historical(?:ly)?
"""
ELSEWHERE = r"""
    (?:that|other|another|separate|sibling|their|target)(?: \S+)? (?:repos?|repository|projects?)
    upstream | (?:inside|in|within) the (?:container|image|sandbox) | on the (?:server|host)
    \ue000 repo(?:sitory)? | in (?:the |a )?consumers?
"""
# Each of these is in a heading or a lead-in.
EXAMPLE_HEADING = "examples? | templates? | naming | recommended | target | format | outputs?"
UNREAL_HEADING = "removed | future | wrong | incorrect"
# A name with one of these words in it is made up, and so is a name of nothing but the next.
MADE_UP_WORDS = "foo bar example my your new some name"
STAND_IN_NAMES = """
    sample filename path file module category feature something placeholder dir
    folder target script command recipe task
"""
OUTPUT_FOLDERS = """
    output outputs out dist build target tmp temp log logs coverage cache node_modules vendor venv
    .git generated gen artifacts results
"""

# Instructions

# These command even where the layout suggests a description, and never open a mere step.
ALWAYS_OR_NEVER = "always never"
BINDING_VERBS = "avoid prefer don't"
ORDER_OPENER = "make sure | be sure"
RELATIVE_PRONOUNS = "that which who what"
COMMANDING_VERBS = "use keep ensure"
# Takes a verb, and then binds: "only use".
BINDS_A_VERB = "only"
DUTY = r"""
    must | mustn't | shall | should(?! (?:see|now|look|print|show|output)) | shouldn't
    (?:you|we)(?: \w+)? (?:need to|have to|never|always|do not|don't|cannot|can't|prefer)
    (?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed|mandatory|preferred)
"""
CONDITION_OPENER = """
    when | whenever | if | before | after | for | in | on | to | while | once | unless | instead
    where | by default
"""
POINTING = "see | refer to | read | consult | go to | check out"
# Running a tool is a rule only with a word on when, or on what not to run.
OPERATING_VERBS = "run execute open start install enable launch"
TIMING = "before | after | first | when | whenever | if | every | until"
RULING_OUT = "instead | rather than | not | don't | avoid | never | only"
# In a language that inflects them, the imperative of each is worked out.
INFINITIVES = ""
# These command only when an object follows: "Test the …", but not "Test files …".
VERBS_ALSO_NOUNS = """
    alias assert audit base batch branch build bump cache call change check clean comment commit
    copy cover default deploy design document export file filter fix flag focus format gate group
    guard handle import index install label limit link lint list load lock log map mark match merge
    mirror mock model name note open order pair patch pin place plan point post prefix push query
    queue record reference release report request reserve return review route scope search set sort
    split start state stop store structure stub support sync tag target test throw track trigger
    type update upgrade version watch work
"""
VERBS = """
    add adhere aim annotate append apply ask assign assume attach avoid await be begin break catch
    centralize choose co-locate colocate combine compare configure confirm consider consolidate
    convert create declare define delegate delete derive describe destructure disable discuss drop
    edit emit enable encapsulate enforce ensure escalate escape exclude execute explain expose
    extend extract favor favour fetch follow forward generate give hide ignore implement include
    inherit initialize inject insert inspect invoke isolate keep lead lean leave let leverage look
    maintain make mention minimize modify move normalize omit opt optimize organize override
    parametrize pass pick prefer prepend preserve prevent prioritize propagate propose provide put
    raise re-run reach read rebase rebuild refactor regenerate register reject rely remember remove
    rename replace reply reproduce require rerun reset resolve respect respond restart restore
    restrict retry reuse rewrite run sanitize save send show simplify skip specify stay stick strive
    suffix suggest take tell think treat trust try understand use utilize validate verify wait wrap
    write
"""
OBJECT_STARTS = """
    a after against all an any as at before both by each early every everything existing first for
    from how if in it new on one only small that the them these this those to up what whether why
    with your
"""
# Before one of these, any word that is none of `NOT_VERBS` is a verb: "Bring the …".
ARTICLES = "the an every each your"
NOT_VERBS = """
    above across against along alongside although among around behind below beneath beside between
    beyond despite down except hence inside near next once otherwise outside past per through
    throughout today toward under unless unlike until upon whenever wherever whether within always
    never often half twice later given overall therefore however instead rather second third
"""
# After "Track work …", one of these shows that the first word was a verb.
CONTRASTS = "instead rather over before first not never only"
COPULAS = "is are was were has have live lives happens runs goes"
SENTENCE_FILLERS = "please then also first finally just instead now so but and important note"
DECISION_HEADER = """
    when | if | situation | scenario | case | condition | instead | don'?t | do | avoid | use
    prefer | rule | correct | wrong | bad | never | queue
"""
ROUTING_HEADER = """
    read | load | go to | see | docs? | documents? | files? | paths? | locations? | commands?
    skills? | agents? | description | purpose
"""
BEFOREHAND = "before | first"
WARNINGS = "gotchas? | pitfalls? | traps? | footguns? | mistakes | lessons | invariants?"
ANNOUNCING = "following | these | below | follows"
# A numbered list under one of these is ranked, and no procedure.
PRINCIPLES = "principles? | guidelines? | conventions? | practices | standards | requirements"
# A list after one of these says what something does or offers.
DESCRIBING_LEAD_IN = "will | can | that | which | it | they | benefits | features | criteria | you"
# Under one of these, a plain order is a step.
PROCEDURE_TITLE = r"""
    set(?:ting)? ?up | install\w* | ^\W*(?:adding|creating|updating|add|create) | adding (?:a|new)
    how to | steps?
    troubleshooting | getting started | quick ?start | cookbook | recipes? | playbook | checklist
"""

# Reviews

# Puts a correction as something that holds beyond this change.
STANDING_RULE = """
    ^(?:please )?(?:always|never) | (?:we|should|must) (?:always|never) | convention | as a rule
    we (?:don'?t use|do not use|only|use|prefer) | in this (?:repo|repository|codebase|project|team)
"""
# A sentence with no other word of substance judges a change, and does not say what would be better.
JUDGING_WORDS = """
    hm hmm hmmm sure convinced fan love look looks feel feels seem seems bit kind odd weird strange
    wrong bad ugly right better improve fix
"""
DEPENDENCY_WORK = r"""
    lock ?files? | (?:add|bump|upgrade|update|remove|drop)\w*(?: \S+){0,4} dependenc(?:y|ies)
    (?:bump|upgrade) \S+ (?:from \S+ )?to (?:v|version )?\d+
"""

# Hints

PLATITUDE = r"""
    be (?:\w+ )?(?:careful|cautious|mindful) | (?:best|good) practices
    (?:properly|appropriately|gracefully)\W*$
    (?:proper|appropriate|good|robust) (?:error handling|logging|naming|testing|validation)
    (?:clean|readable|maintainable),? (?:and \w+ |\w+ )?code
"""
# Brings in a reason or a means, which gives the agent something to act on.
SPECIFIC = "(?<!careful )(?<!cautious )with | because | instead | never"
TOUR_HEADING = "structure | layout | director(?:y|ies)"
# Says that a drawn tree is a layout to follow.
LAYOUT_TO_FOLLOW = r"each | follows? | examples? | co-?locat\w+"
CAVEAT = "never | always | must | do not | don't | generated | legacy"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
WRITTEN_DATE = rf"(?:[0-3]?\d )?{_MONTH} (?:[0-3]?\d, )?20\d\d"
BEFORE_A_DATE = "on | in | update | session"
DIARY_HEADING = r"""
    change ?log | (?:version |change |project )?history | (?:session|work) log
    (?:recent|latest) (?:\w+ )?(?:changes|updates|work|fixes|improvements|solutions)
"""
LESSON = "never | always | must | should | do not | don't"
# "When editing X" confines a rule to X. "Use the logger in X" holds everywhere.
CONFINING = r"""
    ^\W*in | (?:when|whenever|before|after|if you) (?:you )?(?:edit|chang|modif|touch|work)\w*
"""
REACHING_OUT = "(?:re)?us(?:e|ing) | import | see | read | run | add | update | all | every | new"

# Plans

NEW = "new | created?"
FILE = "file"
BEFORE_NEW = "a | to be | to"
FILES_HEADING = "files? | paths"
OTHER_FILES_HEADING = r"not\w* | un(?:changed|touched|affected) | out of | read\w*"
# Alone beside a file, these give no reason for changing it.
NO_REASON = "todo tbd n a changed modified edit update"

# Stage contracts

INPUTS_HEADING = "inputs?"
PROCESS_HEADING = "process | steps"
OUTPUTS_HEADING = "outputs?"
CHECKPOINTS_HEADING = "checkpoints? | human check"
AUDIT_HEADING = "audit"
# Compared with text as it is written.
THROUGH = "through | to"
WHOLE_FILE = "(?:full|whole|entire) file"

# Citations and records

BEFORE_A_REF = r"see | issue | pr | card | bug | ref\.?"
# Near one of these, `#123` is a colour.
COLOUR = "colou?rs? | hex | gr[ae]y | background"
# In a page's path, says that it tells how things were or were meant to be.
RECORD_NAME = """
    change-?logs? | changes | history | news | releases?[-_]?notes | adrs? | rfcs? | rfds?
    decisions? | plans? | proposals? | specs? | roadmap | todo | archived? | incidents?
    post-?mortems? | templates? | examples?
"""
