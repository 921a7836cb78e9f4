"""English words that are not names, however they are capitalised."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Never an entity, and never the start or end of one.
FUNCTION_WORDS = words("""
    a about above across actually after again against ah all almost along already also although always am
    among an and another any anybody anyone anything anyway anyways are around as asap at aw awesome aww awww
    be because been before behind being below besides between both btw but by bye can cannot certainly cheers
    congrats congratulations cool could dear definitely despite did do does doing done during each either else
    etc even ever every everybody everyone everything false faq finally fixme for from furthermore fyi glad
    goodbye goodnight gosh got gotta greetings had haha has have having he hello hence her here hers hey hi
    him his hmm hopefully how however howdy i idk if im imo in indeed inside instead into is it its just
    kinda let lets like lol many maybe me meanwhile might mine more moreover most much must my nah neither
    never no nobody none nope nor not nothing now null of off often oh ok okay omg on once only onto oof oops
    or other others otherwise our ours out over perhaps please plus pm ps rather really regards same several
    she should since so some somebody someone something sometimes soon sorry still such sure tbd than thank
    thanks that the their theirs them then there therefore these they this those though through throughout
    thus to todo too toward towards true ugh um under unless unlike until up upon us very via vs was we
    welcome were what whatever when whenever where whereas whether which while who whoa whom whose why with
    within without woah woohoo would wow yay yeah yep yes yet yo you your yours yup
    mom mum dad mommy daddy grandma grandpa god ii iii iv tv
""")

CALENDAR = words("""
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays mon tue tues wed thu thur thurs fri sat today tomorrow yesterday tonight
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec utc gmt est pst cet q1 q2 q3 q4
""")

# A capital on one of these is no evidence of a name, but they can be part of one: "Grand Canyon".
COMMON_WORDS = words("""
    accept access account action active activity add address adjust advance advice agenda agree aim allow
    alternative analysis analyze answer app appendix application apply appreciate approach area argument
    arrange art article ask assess assign assistant assume attach attend author automate avoid back
    background bad balance base basic begin believe benefit best better big body book break bring budget bug
    build business busy buy cache call calculate cancel care case catch category caution challenge change
    chapter chat check child children choose class clean clear click client close code coffee collect column
    combine come command comment common communicate company compare complete component con conclusion
    configure confirm connect consider contact content context continue control convert copy cost course
    cover create critical current custom customer cut daily data database date day deadline debug decide
    default define delete deploy describe description design detail develop difference different dinner
    discuss display document dog download draft draw drink drive due early easy eat edit eight email enable
    encourage end engage enjoy ensure enter environment error establish estimate evaluate evening event
    example exercise expect experience explain explore export fail family fantastic feature feedback feel few
    field figure file final find fine finish first five fix focus folder follow food form format four free
    friend full fun function future gather general generate get give go goal good great group guess guide
    half handle hang happy hard health hear help high highlight history hold home hope hour idea identify
    image impact implement import important improve include increase index info information initial input
    insert install introduction invite issue item job join keep key kid kind know language large last late
    later learn leave less level life limit line link list listen load local log login long look love low
    lunch main maintain make man manage manual measure medium meet member memory menu message method milestone
    minute miss mode model module money monitor month morning afternoon move multiple music name nature need
    new next nice night nine normal note notice number object offer office old one open optimize option order
    organize outline output overall overview page paragraph parameter parent part pass password path pay
    people perfect perform performance person personal pet phase pick picture place plan play point policy
    post practice prepare present press prevent previous price print prioritize priority pro problem process
    product professional profile program progress project provide purpose push put quality question
    quick raise reach read ready real reason record reduce refer reference reflect regular release remember
    remind reminder remove repeat replace reply report request require research reset resource response rest
    restart result return review right risk role rule run safe sample save say scenario schedule school scope
    search second section security see seek seem select send server service session set setting setup seven
    share short show sign simple six size skill sleep small social solution sound source special specific
    specify speak spend sprint stage standard start state status stay step stop store strategy string strong
    structure study subject submit success summary support suppose switch system table take talk target task
    team tell template ten term test text thing think third three time timeline tip title tool topic total
    track train travel try turn two type understand update upload usage use user validate value verify
    version view visit wait walk want warning watch water way weather web week weekend well will wish word
    work world write year
    american british chinese english french german indian italian japanese mexican spanish european asian
""")
