import pytest

from asknext.pools.spec import Question

CLEAN = """\
id,text,topic,p_yes,cost
deploy,"Did it start, by and large, after a deploy?",changes,0.35,1
cafe,Is the café’s “Wi-Fi” affected too?,réseau,0.07,2.5
"""
EXCEL = """\
ID;Question;Topic;P(yes);Cost
deploy;Did it start, by and large, after a deploy?;changes;0,35;1
cafe;Is the café’s “Wi-Fi” affected too?;réseau;0,07;2,5
"""
QUESTIONS = [
    Question("Did it start, by and large, after a deploy?", "deploy", "changes", p_yes=0.35),
    Question("Is the café’s “Wi-Fi” affected too?", "cafe", "réseau", p_yes=0.07, cost=2.5),
]
SAVED = {
    "clean.csv": CLEAN,
    "semicolons.csv": EXCEL,
    "declared.csv": "sep=;\r\n" + EXCEL,
    "percent.csv": EXCEL.replace("0,35", "35%").replace("0,07", "7,0\xa0%"),
    "percent-heading.csv": EXCEL.replace("P(yes)", "P(yes) in %").replace("0,35", "35").replace("0,07", "7"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "windows.csv": EXCEL.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "tabs.tsv": EXCEL.replace(";", "\t"),
    "unicode-text.txt": EXCEL.replace(";", "\t").encode("utf-16"),
    "title.csv": "Our questions, second draft\n\nBy:;the team\n" + EXCEL,
    "padded.csv": "Questions;;;;\n;;;;\n" + EXCEL.replace("\n", "\n;;;;\n"),
    "margins.csv": "".join(f";{line};;\n" for line in EXCEL.replace(";", " ; ").splitlines()),
    "total.csv": EXCEL + "Total;;;;3,5\n",
    "header-again.csv": EXCEL + EXCEL.splitlines()[0],
    "other-heading.csv": EXCEL.replace("Question", "What we ask"),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_it_was_saved_it_reads_as_the_clean_file(read, name):
    assert read(SAVED[name], name).spec.questions == QUESTIONS


def test_a_workbook_is_read_from_its_first_visible_sheet_of_questions(read, workbook):
    rows = [[None, q.id, q.text, q.topic, q.p_yes, q.cost] for q in QUESTIONS]
    data = workbook(
        hidden=["Old"],
        Old=[["Question"], ["Is it old?"]],
        Cover=[["Read me first"]],
        Empty=[[" "]],
        Pool=[[], ["Draft"], [None, "ID", "Question", "Topic", "P(yes)", "Cost"], *rows],
    )
    spec, notes = read(data, "pool.xlsx")
    assert spec.questions == QUESTIONS
    assert notes == [
        'Read the sheet "Pool", of "Cover", "Pool".',
        "Left out 1 row above the header in row 3.",
    ]


def test_a_workbooks_faults_are_named_by_the_sheets_own_rows(refusal, workbook):
    data = workbook(Pool={"B5": "Question", "C5": "Cost", "B7": "Is it?", "C7": "#DIV/0!"})
    assert refusal(data, "a.xlsx").startswith('a.xlsx, row 7: Cost is "#DIV/0!", which is not a number')
    assert "not a workbook" in refusal(data[:-40], "a.xlsx")


@pytest.mark.parametrize("header", ["", "Question\n", "My list\n\nquestions\n"])
def test_one_column_needs_neither_a_header_nor_quotes(read, header):
    spec = read(f"{header}Is it up?\nIf so, is it slow?\nIs it red?\n").spec
    assert [each.text for each in spec.questions] == ["Is it up?", "If so, is it slow?", "Is it red?"]


def test_answers_requirements_and_likelihoods_have_columns(read):
    spec = read(
        "id,question,answers,requires,P(yes | release),P(yes | load)\n"
        "a,Deployed?,Yes/No,,0.9,10%\n"
        "b,How is traffic?,low | usual | high,a\n"
        "c,What else?,,a=no; b=low|high\n"
    ).spec
    assert spec.questions == [
        Question("Deployed?", "a", likelihood={"release": 0.9, "load": 0.1}),
        Question("How is traffic?", "b", answers=("low", "usual", "high"), requires={"a": ["yes"]}),
        Question("What else?", "c", answers="open", requires={"a": ["no"], "b": ["low", "high"]}),
    ]
    assert [each.id for each in spec.hypotheses] == ["release", "load"]


def test_what_is_left_out_is_said(read):
    spec, notes = read("question,owner,topic,cost\nIs it?,me,Net,x\n,you\nWas it?,,net.,y", ignore=("Cost",))
    assert spec.questions == [Question("Is it?", topic="Net"), Question("Was it?", topic="Net")]
    assert notes == ['Left out columns: "owner", "cost".', "Left out rows with no question: 3."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("text;p_yes\n\nA?;1,4", 'row 3: p_yes is "1,4", but a probability lies between 0 and 1.'),
        ("text,p_yes\nA?,often", 'row 2: p_yes is "often", which is not a number'),
        ("text;cost\nA?;1.500", 'row 2: cost is "1.500", which is unclear: write 1500 or 1.5000.'),
        ('text,cost\nA?,"1,500"', 'row 2: cost is "1,500", which is unclear'),
        ("text,cost\nA?,0", 'row 2: cost is "0", but a cost is more than 0.'),
        ("text,p_yes\nA?,0.5\nB?,0,5", "row 3: there are 3 cells under 2 headings."),
        ('text,cost\nA?,1\n"B?,1\nC?,1', "row 3: a cell's quotes do not pair up"),
        ("text,question\nA?,B?", 'row 1: "text" and "question" head the same field.'),
        ("Is it?,net\nWas it?,disk", "row 1: this row holds a question"),
        ("a,b\n1,2", 'row 1: no column is headed "question".'),
        ("id,text\na,A?\n\na,B?", "row 4: id: 'a' is already the id of row 2."),
        ("text,requires\nA?,\nB?,gone=yes", "row 3: requires: the pool has no question 'gone'."),
        ("text,answers\nA?,only", "row 2: answers: give two or more answers"),
        ("text,id\nA?,a/b", "row 2: id: 'a/b' is no id"),
    ],
)
def test_a_fault_is_named_with_its_row_and_cause(refusal, text, message):
    assert refusal(text, "outage.csv").startswith(f"outage.csv, {message}")


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("Y/N", ("yes", "no")),
        ("Yes / No / Don't know", ("yes", "no")),
        ("Yes/No/N/A", ("yes", "no", "N/A")),
        ("Yes|No|Maybe", ("yes", "no", "Maybe")),
        ("N/A yet|X|Y", ("N/A yet", "X", "Y")),
    ],
)
def test_answers_are_read_as_forms_list_them(read, cell, answers):
    assert read(f"question,answers\nIs it?,{cell}").spec.questions[0].answers == answers
