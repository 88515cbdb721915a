"""Words for invented tables. Long labels are nonsense on purpose: a model must copy them, not guess them."""


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


# fmt: off
CATEGORIES = {name: _names(members) for name, members in {
    "Country":
        "Argentina, Canada, Chile, China, Denmark, Egypt, France, Germany, Ghana, India, Indonesia, Italy,"
        "Japan, Kenya, Mexico, Norway, Peru, Poland, Portugal, South Korea, Spain, UK, USA, Vietnam",
    "City":
        "Accra, Bogotá, Cairo, Dublin, Hanoi, Lagos, Lisbon, Lyon, Nairobi, Osaka, Oslo, Perth, Porto,"
        "Quito, São Paulo, Seattle, Turin, Zürich",
    "Sector":
        "Aerospace, Banking, Construction, Education, Energy, Farming, Food & Drink, Health care,"
        "Insurance, Logistics, Media, Mining, Oil/Gas, Retail, Software, Textiles, Tourism",
    "Channel":
        "Billboards, Catalogue, Direct mail, Email, Events, Mobile app, Podcasts, Print, Radio, Referral,"
        "Search, SMS, Social media, TV, Video, Word of mouth",
    "Product":
        "Apples, Bicycles, Cameras, Cheese, Coffee, Furniture, Headphones, Jackets, Laptops, Olive oil,"
        "Printers, Shoes, Tablets, Tea, Toys, Watches",
    "Activity":
        "Baking, Camping, Chess, Climbing, Cycling, Dancing, Fishing, Gaming, Gardening, Painting,"
        "Reading, Rowing, Running, Swimming, Tennis, Yoga",
    "Department":
        "Design, Engineering, Facilities, Finance, HR, IT, Legal, Marketing, Operations, Purchasing,"
        "Quality, R&D, Sales, Security, Support, Training",
    "Transport":
        "Bicycle, Bus, Cable car, Car (shared), Car (alone), Coach, E-scooter, Ferry, Metro, Motorbike,"
        "Plane, Taxi, Train, Tram, Walking",
}.items()}

SCALES = [(name, _names(steps)) for name, steps in (
    ("Age", "18-24, 25-34, 35-44, 45-54, 55-64, 65+"),
    ("Response", "Strongly agree, Agree, Neutral, Disagree, Strongly disagree"),
    ("Rating", "Very satisfied, Somewhat satisfied, Not very satisfied, Not at all satisfied, Don't know"),
    ("Frequency", "Every day, 2-3 times a week, Once a week, Once a month, Less often, Never"),
    ("Answer", "Yes, No, Not sure"),
    ("Income", "Under $20K, $20K-$49K, $50K-$99K, $100K or more"),
    ("Duration", "Less than 1 year, 1 to 3 years, 4 to 9 years, 10+ years"),
    ("Month", "Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec"),
)]

SERIES = [_names(names) for names in (
    "Women, Men", "Urban, Suburban, Rural", "North, South, East, West, Central", "Online, In store, By phone",
    "Before, After", "Small firms, Medium firms, Large firms", "Planned, Actual", "Members, Visitors, Staff",
    "Europe, Asia, Africa, Americas, Oceania", "Weekdays, Weekends", "High, Medium, Low, None",
)]

PERIODS = [(name, _names(forms)) for name, forms in (
    ("Year", "{}"), ("Year", "{}"), ("Year", "FY{}"), ("Quarter", "Q1 {}, Q2 {}, Q3 {}, Q4 {}"),
    ("Date", "Jan {}, Mar {}, May {}, Jul {}, Sep {}, Nov {}"),
)]

SYLLABLES = _names(
    "ba, cor, del, en, fi, go, hu, ix, ja, ko, lum, mi, no, op, pra, qui, ro, sta, tu, vel, wy, zo"
)
VERBS = _names(
    "improve, reduce, track, share, protect, compare, automate, recycle, borrow, repair, plan,"
    "explain, hire, avoid, measure, find, replace, deliver, trust, simplify, review, expand, rent,"
    "publish, manage, test, order, prefer"
)
ADJECTIVES = _names(
    "local, digital, seasonal, private, shared, new, affordable, long-term, remote, reliable, public,"
    "weekly, rising, personal, hidden, flexible, second-hand, regional, skilled, real-time, outdated,"
    "secure, organic, global"
)
NOUNS = _names(
    "costs, customers, suppliers, passwords, budgets, recipes, deliveries, meetings, reviews, data,"
    "skills, permits, tickets, savings, devices, contracts, waste, libraries, parks, prices, feedback,"
    "training, repairs, partners, content, housing, vaccines, subscriptions, tools, regulations,"
    "volunteers, batteries, risks, wages, brands, neighbours, invoices, harvests, networks,"
    "scholarships, complaints, packaging, commuters, museums, loans"
)
LINKS = _names("for, with, and, without, across, from, through, in, instead of, /, &")
MEASURES = _names("Revenue, Visitors, Orders, Spending, Output, Score, Exports, Members, Downloads, Value")
SHARES = _names("Percentage, Share, Respondents, % of total, Proportion, Adoption")
# fmt: on
