import pytest

from asknext.pools.spec import Question

MARKDOWN = """\
---
author: someone
---
# Moving house

Things to settle first.

## Money ##
- [ ] Can you afford the **rent**?
* Is the deposit
  saved up?
<!-- - Is this hidden?
-->

People
------
1. What do the children want?
2) When you visit, do you like it?
```
- Is this code?
```
"""


def test_markdown_headings_become_the_title_and_topics(read):
    spec, notes = read(MARKDOWN, "move.md")
    assert spec.title == "Moving house"
    assert spec.questions == [
        Question("Can you afford the rent?", topic="Money"),
        Question("Is the deposit saved up?", topic="Money"),
        Question("What do the children want?", topic="People", answers="open"),
        Question("When you visit, do you like it?", topic="People"),
    ]
    assert notes == [
        "Read 1 question (what, why, how…) as open, to be answered with a note.",
        "Left out lines with neither a bullet nor a question mark: 6.",
    ]


@pytest.mark.parametrize("heading", ["# {}", "### {}", "{}:", "**{}**"])
def test_every_kind_of_heading_is_a_topic(read, heading):
    text = f"{heading.format('Net')}\nIs DNS up?\n\n{heading.format('Disk')}\r\nIs it full?"
    assert read(text, "a.txt").spec.questions == [
        Question("Is DNS up?", topic="Net"),
        Question("Is it full?", topic="Disk"),
    ]


def test_without_bullets_every_line_is_a_question(read):
    lines = ["The light is on", "3.5 GB or more free?", "数据库正常吗？", "#1 on the list?"]
    assert [each.text for each in read("\n".join(lines), "a.txt").spec.questions] == lines


def test_a_fault_is_named_with_its_line(refusal):
    assert refusal("Is it?\n\n" + "x" * 2001, "a.txt").startswith(
        "a.txt, line 3: text: Expected `str` of length"
    )
