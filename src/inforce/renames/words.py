"""The word classes that tell a name from the grammar around it, and from people, products and states."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never part of a name, even with a capital.
ALWAYS_GRAMMAR = word_set("""
    is are was were has been will shall should becomes become becoming became replaces supersedes rename renamed
    renames renaming rebranded rebranding formerly called not
""")

GRAMMAR = ALWAYS_GRAMMAR | word_set("""
    a an the this that these those it its they them their we us our i me my you your he she his her what which who
    whatever wherever whenever anywhere everywhere everything anything everyone everybody nobody someone all any every
    each both some no none one more most other there here am be being have had having do does did done can could may
    might must would get gets got getting go goes going gone went let need needs want wants
    and or but so because since as if unless when while though although than then also too just only still already yet
    ever never always again anymore longer really simply officially formally finally actually hereby henceforth
    hereafter forthwith immediately currently previously originally once hitherto now today tomorrow yesterday onward
    onwards forward forwards instead rather therefore accordingly however otherwise consistently basically effective
    of to from for with without by in on at into onto over under across throughout through after before until per via
    about around during between such where how why whose against out up off starting beginning following regarding re
    please thanks thx ok okay yes yeah yep nope hey hi hello folks guys fyi psa btw imo lol tldr heads rip goodbye bye
    maybe perhaps suppose imagine consider considering thinking thoughts contrary nothing whether
    comes farewell remember welcome meet introducing behold fka aka née nee ex
    say says saying said calling calls known know knew named naming names refer refers referred referring write writing
    used using uses replace replaced replacing superseded changed changes changing switched switching swapped swapping
    moved moving retire retired retires retiring dropped dropping ditch ditching scrap scrapping scrapped kill killing
    sunset sunsetting deprecated deprecating stop avoid forget prefer preferred adopt adopted adopting chose chosen
    picked settled decided agreed approved confirmed resolved rebrand retitle retitled relabel relabeled relabelled
    henceforward treat prefers substitute succeeds shortened takes
    turns turning turned labeled labelled titled dubbed termed wins won stays remains dead obsolete banned final
    official canonical correct
    old new former previous terms terminology wording thing feature favour favor references mentions instances
""")

# Grammar in "call it X", part of the name in "Open Call".
NOUN_OR_VERB = word_set("""
    call change use drop switch swap move update make name term label title word read keep note reminder decision
    cross scrub strike insert start pick long click tap press select remove delete purge migrate convert put give
""")

CALENDAR = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays january
    february march april may june july august september october november december jan feb apr jun jul aug sep sept oct
    nov dec q1 q2 q3 q4
""")

# "The Shift Memo screen" is still about Shift Memo.
KINDS_OF_THING = word_set("""
    feature module page tab screen section button product tool app service team project concept thing area panel view
    report field object entity component plan tier program programme widget dashboard menu item role meeting channel
    brand branding package library repo repository class function method table column flag option setting process group
    workflow form document template environment initiative offering functionality capability command endpoint
""")

COMMON_NOUNS = KINDS_OF_THING | word_set("""
    account activity alert album archive article asset audit badge bar basket batch bin binder board book booking
    bookmark box brief bucket bundle cabinet calendar call campaign canvas card cart case catalog catalogue center
    centre chart chat check checklist circle claim client club code collection comment console contact course credit
    crew customer cycle deal deck desk diary digest directory dock draft drawer entry epic event feed file filter flow
    folder gallery goal grid guest guide history home hub huddle idea inbox index insight invoice issue job journal
    journey key kit label lane ledger lesson link list locker log loop map member memo message mode note notebook
    notice nudge order organisation organization overview pack pad pass path pin ping pipeline playbook playlist pod
    point poll pool portal post profile pulse query queue quote receipt recipe record reminder request review reward
    room roster round rule run schedule score search seat session sheet shelf shift slot snapshot snippet space sprint
    squad stack story stream studio summary survey sync tag target task thread ticket tile timeline token topic track
    tracker trail tray user vault visit wall wallet workspace zone
""")

JOBS = word_set("""
    manager director lead leader head chief officer president vp ceo cto cfo coo ciso engineer developer designer
    architect analyst owner chair chairman secretary treasurer coordinator administrator admin specialist consultant
    maintainer reviewer approver master supervisor partner principal scientist researcher counsel editor advocate
    captain commander champion associate intern representative executive advisor adviser strategist recruiter steward
    liaison sponsor fellow professor nurse accountant controller writer assistant deputy delegate
""")

GIVEN_NAMES = word_set("""
    aaron adam ahmed aisha alex alice amir amy ana andrew anna ben bob carlos carol chen chris dan dana daniel dave
    david diego elena emily emma eric fatima hannah ian ivan jack james jamie jane jason jen jennifer jessica joe john
    jordan jose julia karen kate kevin kim laura lee lena leo li lisa liam lucas luis maria marco marcus mary matt maya
    mei michael mike mohammed nadia nina noah olivia omar paul peter priya rachel raj ravi robert rosa ryan sam sara
    sarah sofia sophie steve susan tom tomas wei yuki zoe mr mrs ms dr
""")

PRODUCTS = word_set("""
    adobe airflow airtable amazon angular ansible apache apple argo asana atlassian aurora auth0 aws azure babel
    bamboo basecamp bazel bigquery bitbucket buildkite cassandra chef chrome circleci ci clickhouse clickup cloudflare
    cloudformation cloudwatch concourse confluence cypress databricks datadog debian discord django docker dropbox
    dynamodb ec2 ecs eks elastic elasticsearch eslint excel fastapi figma firebase firefox flask gcp github gitlab
    gmail golang google gradle grafana graphql helm heroku hubspot ibm intercom java javascript jenkins jest jira kafka
    kotlin kubernetes lambda linear linux looker mailchimp mariadb maven memcached microsoft miro mocha mongo mongodb
    ms mysql netlify nginx node node.js notion npm okta opensearch opsgenie oracle outlook pagerduty paypal pip
    playwright pnpm poetry postgres postgresql prometheus pulumi puppet pytest python quickbooks rabbitmq rails react
    redis redshift relic ruby rust s3 salesforce sap selenium sendgrid sentry servicenow sharepoint shopify sketch
    skype slack snowflake splunk sql sqlite stripe svelte swift tableau terraform travis trello twilio typescript
    ubuntu vercel vite vitest vue webex webpack windows wordpress workday xero yarn zendesk zoom
""")

# What a thing can become without being renamed.
STATES = word_set("""
    active available beta alpha closed complete compliant critical default done due faster free frozen ga green red
    amber high inactive invalid legacy live low mandatory medium obsolete offline online only open optional out pending
    possible private public ready remote required slower stable unavailable unstable urgent valid visible hidden
    better worse empty full true false none null on off paid standard unlimited read-only opt-in opt-out self-service
    daily weekly monthly quarterly annual internal external confidential secret automatic manual
""")
STATE_PHRASES = (
    "in ", "on ", "under ", "end of ", "out of ", "part of ", "opt ", "open source", "general availability",
    "single source", "source of ", "system of ", "top priority", "best practice", "default ",
)  # fmt: skip

NUMBERS = word_set("one two three four five six seven eight nine ten twelve fifteen twenty thirty forty sixty ninety")

# "The Default Region is now West Europe" gives an attribute a new value.
ATTRIBUTES = word_set("""
    default status state priority severity deadline date day time region location venue address version provider
    vendor supplier language currency colour color limit price database host headquarters office
""")

PLACES = word_set("""
    africa america amsterdam asia austin australia berlin boston canada chicago china dublin europe france francisco
    frankfurt germany india ireland japan kingdom lisbon london madrid paris seattle singapore spain states sydney
    tokyo toronto york east west north south
""")
