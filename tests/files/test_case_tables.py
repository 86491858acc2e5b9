import msgspec
import pytest

from asknext import Assistant

EXPORT = """\
Help desk export;;;;;;;;;;
;;;;;;;;;;
Ticket #;Opened;Requester;E-mail;Phone;Subject;Status;OS;On VPN;Error shown;Fix category
4711;01.03.2024 09:12;Ana López;ana@example.com;+1 555 0100;Wiki is down;Closed;Windows;Y;x;VPN
4712;01.03.2024 10:40;Ben Okafor;ben@example.com;+1 555 0101;It jams;Closed;macOS;N;;Printer/scanner
4713;02.03.2024 08:03;Ana López;ana@example.com;+1 555 0100;"Dropped;
again";Solved;windows ;TRUE;x;vpn
4714;02.03.2024 11:30;Ben Okafor;ben@example.com;+1 555 0101;No toner;Closed;Linux;0;;Printer/scanner
4715;04.03.2024 14:55;Ana López;ana@example.com;+1 555 0100;Help;Open;macOS;yes;;
4716;05.03.2024 16:20;Ben Okafor;ben@example.com;+1 555 0101;No tunnel;Solved;macOS;;x;VPN
Total: 6;;;;;;;;;;
"""


def answers(spec):
    """Each case's answers in full, by question."""
    return {
        q.id: [case.answers.get(q.id, q.blank or "unknown") for case in spec.cases] for q in spec.questions
    }


def table(heading, cells):
    rows = (f'c{number % 2},{"yn"[number % 2]},"{cell}"' for number, cell in enumerate(cells))
    return "\n".join([f"label,Works,{heading}", *rows])


def test_a_help_desks_export_becomes_cases_with_a_preview(read):
    spec, notes = read(EXPORT.encode("cp1252"), label="fix category")
    assert answers(spec) == {
        "OS": ["Windows", "macOS", "Windows", "Linux", "macOS"],
        "On VPN": ["yes", "no", "yes", "no", "unknown"],
        "Error shown": ["yes", "no", "yes", "no", "yes"],
    }
    texts = {each.id: each.text or each.id for each in spec.hypotheses}
    assert [texts[case.hypothesis] for case in spec.cases] == ["VPN", "Printer/scanner"] * 2 + ["VPN"]
    assert notes == [
        'Took causes from "Fix category", and questions from "OS", "On VPN", "Error shown".',
        'Left out (ids): "Ticket #".',
        'Left out (dates): "Opened".',
        'Left out (names): "Requester".',
        'Left out (contact details): "E-mail", "Phone".',
        'Left out (free text): "Subject".',
        'Left out (known only afterwards): "Status".',
        "Left out 1 row above the header in row 3.",
        "Left out row 10, which sums up the table.",
        "Left out rows that name no cause: 8.",
        'Read blanks as "unknown" under "On VPN".',
        'Read blanks as "no" under "Error shown".',
    ]


def test_the_export_leads_to_the_right_cause(read):
    session = Assistant(read(EXPORT, label="Fix category").spec).start(
        answers={"On VPN": "no", "Error shown": "no"}
    )
    assert session.view().hypotheses[0].text == "Printer/scanner"


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Spalte 3", ["Ana López", "Ben Okafor"]),
        ("Spalte 3", ["López, Ana", "B. van Dijk"]),
        ("Spalte 3", ["ana@example.com", "ben@example.com"]),
        ("Spalte 3", ["555-0100", "(030) 1234 5678"]),
        ("Spalte 3", ["5550100123", "+44 20 7946 0000"]),
        ("Spalte 3", ["10.0.0.7", "https://example.com/u/7"]),
        ("Spalte 3", ["INC0012345", "HD-1042"]),
        ("Spalte 3", ["3/1/24", "1 March 2024"]),
        ("Spalte 3", ["it will not print since I moved to the new desk", "ok"]),
        ("Handled by", ["Ana", "Ben"]),
        ("customerName", ["ana", "ben"]),
        ("Product owner", ["Ana", "Ben"]),
        ("Team lead", ["Ana", "Ben"]),
        ("Service contact name", ["Ana", "Ben"]),
        ("Device name", ["Ana's laptop", "Ben's laptop"]),
        ("Who called?", ["Ana", "Ben"]),
        ("What is your name?", ["Ana", "Ben"]),
        ("Which technician came?", ["Ana López", "Ben Okafor"]),
        ("Device ID", ["17", "23"]),
        ("Ext", ["x4411", "x4412"]),
    ],
)
@pytest.mark.parametrize("repeats", [1, 20])
def test_details_never_become_answers_however_often_they_repeat(read, heading, values, repeats):
    spec, notes = read(table(heading, values * repeats))
    assert [each.id for each in spec.questions] == ["Works"]
    assert notes[1].startswith("Left out")
    assert heading in notes[1]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("Browser", ["Google Chrome", "Mozilla Firefox"]),
        ("Product name", ["Cloud Backup", "Mail"]),
        ("Customer tier", ["free", "paid"]),
        ("Error code", ["0x80070005", "404"]),
        ("Priority", ["0", "1", "2"]),
        ("Impact", ["High", "Low", "Very High"]),
        ("Region", ["EU", "NA"]),
        ("Where was it seen?", ["Head Office", "Home Office"]),
    ],
)
def test_categories_are_kept(read, heading, values):
    assert read(table(heading, values * 3)).spec.questions[1].answers == tuple(values)


def test_a_yes_or_no_is_kept_whatever_its_heading(read):
    assert answers(read(table("Called the customer", ["WAHR", "FALSCH", "NA", "?", "n/a"])).spec)[
        "Called the customer"
    ] == ["yes", "no", "unknown", "unknown", "unknown"]


def test_a_stray_detail_among_answers_is_unknown(read):
    spec, notes = read(table("Link", ["wifi", "wired", "mobile"] * 3 + ["ask ana@example.com", "Ben Okafor"]))
    assert answers(spec)["Link"][-3:] == ["mobile", "unknown", "unknown"]
    assert 'Read 2 cells with someone\'s details or free text as unknown, under "Link".' in notes


def test_values_that_hardly_repeat_are_left_out(read):
    for values in (["a", "b", "c", "d"], [f"v{number % 25}" for number in range(100)]):
        assert read(table("Thing", values)).notes[1] == 'Left out (too many different values): "Thing".'


@pytest.mark.parametrize(
    ("blank", "only_yes", "mixed"),
    [
        (None, "no", "unknown"),
        ("no", "no", "no"),
        ("unknown", "unknown", "unknown"),
        ("answer", "not mentioned", "not mentioned"),
    ],
)
def test_what_a_blank_means(read, blank, only_yes, mixed):
    spec, notes = read("label,self_reported,a,b\nx,a,yes,yes\ny,a,,no\ny,a,,\n", blank=blank)
    assert answers(spec) == {"a": ["yes", only_yes, only_yes], "b": ["yes", "no", mixed]}
    assert spec.questions[1].answers == ("yes", "no", "not mentioned")[: 3 if blank == "answer" else 2]
    assert any(note.startswith(f'Read blanks as "{mixed}"') for note in notes)


def test_in_a_table_of_only_what_came_up_a_blank_is_no(read):
    sparse = "label,a\n" + ("x,yes\ny,no\n" + "y,\n" * 8) * 20
    assert answers(read(sparse).spec)["a"][:3] == ["yes", "no", "no"]
    assert answers(read(sparse, blank="unknown").spec)["a"][:3] == ["yes", "no", "unknown"]


def test_a_mostly_blank_table_comes_with_advice(read):
    sparse = "label,a\nx,yes\ny,no\n" + "y,\n" * 5
    assert "--blank no" in read(sparse).notes[-1]
    assert "--blank no" not in read(sparse, blank="unknown").notes[-1]


def test_cases_state_only_what_is_unusual(read):
    rows = [["c", *("yes" if column == row % 50 else "no" for column in range(50))] for row in range(200)]
    text = "\n".join(map(",".join, [["label", *(f"symptom {number}" for number in range(50))], *rows]))
    spec = read(text).spec
    assert {len(case.answers) for case in spec.cases} == {1}
    assert len(msgspec.json.encode(spec)) < len(text)


def test_headings_that_repeat_or_cannot_be_ids_still_make_questions(read):
    spec = read("Root cause,Tag,Tag,Size > 1/8\nx,yes,no,yes\ny,no,yes,no").spec
    assert [each.text for each in spec.questions] == ["Tag", "Tag (2)", "Size > 1/8"]


def test_a_table_that_could_be_either_kind_asks(read, refusal):
    text = "Question,VPN,Cause\nCan you help?,yes,a\nIs it down?,no,b"
    assert 'Say --label "Cause", or --ignore "Cause"' in refusal(text)
    assert [each.text for each in read(text, label="Cause", ignore=("Question",)).spec.questions] == ["VPN"]
    assert len(read(text, ignore=("Cause",)).spec.questions) == 2


def test_options_that_name_no_column_are_refused(refusal):
    assert refusal("a,b\nx,yes", label="c") == 'pool.csv: --label names "c", but the columns are "a", "b".'
    assert "--ignore names" in refusal("label,b\nx,yes", ignore=("c",))
    assert "no column holds answers" in refusal("label,b\nx,yes", ignore=("b",))
    assert "no row names a cause" in refusal("label,b\n,yes")
