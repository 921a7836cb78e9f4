"""Names common enough to be recognised with no help from their context, and the words that hint at a type."""

from service.language.entities.ordinary_words import words

# Names that are also everyday words (Will, Mark, Grace) are left to their context.
GIVEN_NAMES = words("""
    aaron abdul adam aditya ahmed aisha akira alan albert alejandro alex alexander alexandra alexis ali alice
    alicia amanda amelia amir amit amy ana ananya anders andre andrea andreas andrew andy angela ann anna anne
    anthony antoine antonio arjun arthur ashley barbara barry ben benjamin beth betty bob brandon brenda brett
    brian bruce bruno camila carl carla carlos carmen carol caroline catherine charles charlie charlotte chen
    chloe chris christina christine christopher claire clara cynthia dan dana daniel danielle dave david
    deborah deepak dennis diana diane diego dmitri donald donna douglas edward elena eli elizabeth ella ellen
    emily emma eric erica erik erin ethan eva evan fatima felix fernando fiona francesca francois fred gabriel
    gary georg george giovanni giulia greg gregory hana hannah hans harry hassan heather helen henry hiroshi
    hugo ian ibrahim igor ingrid irene isaac isabel isabella ivan jack jacob jake james jamie jane janet jason
    javier jean jeff jeffrey jennifer jenny jeremy jerry jesse jessica jill jim joan joanna joao joe joel john
    jon jonathan jorge jose joseph josh joshua juan judith julia julian julie justin karen karl kate katherine
    katie keith kelly ken kenji kenneth kevin kim kimberly kofi kyle larry lars laura lauren layla leah lee
    leila lena leo liam linda lisa liz louis luca lucas lucia lucy luis luke marc marco marcus margaret maria
    marie mario marta martha martin mary mateo matt matthew maya megan mehmet mei melanie melissa mia michael
    michelle miguel mike mohamed mohammed monica muhammad nadia nancy naomi natalie natasha nathan neha neil
    nicholas nick nicole nina noah nora olga oliver olivia omar oscar pablo pamela patricia patrick paul paula
    pedro pete peter philip pierre priya rachel rafael rahul raj ravi raymond rebecca ricardo richard rita
    robert roberto roger rohan ronald rosa ruth ryan sam samantha samuel sandra sanjay sara sarah scott sean
    sebastian sergei sergio sharon simon sofia sophia sophie stefan stephanie stephen steve steven susan sven
    tanya tara ted teresa thomas tim timothy tina todd tom tony tyler vanessa victor vikram vincent walter wei
    wendy william yuki yusuf zach zara zoe
""")

KNOWN_THINGS = words("""
    africa amsterdam argentina asia australia austria bangkok barcelona beijing belgium berlin boston brazil
    california canada chicago china denmark dubai dublin egypt england europe finland florida france germany
    greece india indonesia ireland israel istanbul italy japan kenya korea lagos lisbon london madrid mexico
    moscow mumbai munich nairobi netherlands nigeria norway paris poland portugal rome russia scotland seattle
    seoul singapore spain stockholm sweden switzerland sydney texas thailand tokyo toronto ukraine vienna
    amazon android ansible apache asana azure bootstrap chrome debian django docker elasticsearch facebook
    figma firefox flask git gmail google grafana heroku instagram java jenkins jira kafka kotlin kubernetes
    linux microsoft netflix nginx postgres prometheus python redis salesforce slack spotify terraform trello
    twitter ubuntu unicode unix
""")

TITLES = words("mr mrs ms mx dr prof professor doctor sir aunt auntie uncle")

PERSON_BEFORE = words("""
    hi hey hello dear thanks bye congrats sorry friend colleague coworker boss manager mentor wife husband
    partner boyfriend girlfriend fiance fiancee son daughter brother sister mother father mom mum dad cousin
    niece nephew neighbor neighbour roommate buddy coach therapist teacher met told asked ask tell married
""")

PERSON_AFTER = words("""
    said says told asked asks thinks thought wrote writes replied mentioned suggested agreed wants wanted
    likes loves hates prefers lives married met called emailed joined leads manages approved recommended
""")

PROJECT_WORDS = words("project initiative codename codenamed repo repository")
PROJECT_AFTER = words("project initiative repo repository roadmap milestone rollout")

# A name with one of these words in it is a place or an organisation, even if it begins like a person's.
THING_PARTS = words("""
    academy airport association avenue bank bay beach bridge cafe center centre church city club college
    company corp corporation county festival foundation gallery gmbh group hall hospital hotel inc institute
    island labs lake library llc ltd mount museum park river road san santa school square st street studio
    theater theatre university valley
""")
