import pytest

from srmdrill.errors import FileError
from srmdrill.intake.roster import read_roster
from srmdrill.sets.model import Student

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"One, Sample",71,0429,s1,Fall A,9
"Student, Test",99,,f00d,Fall A,
"""
MOODLE = 'First name,Last name,ID number,Email address,Groups\nSample,One,,one@example.edu,"A, B"\n'


def test_canvas(save):
    details = {"canvas_id": "71", "sis_id": "0429", "login": "s1", "section": "Fall A"}
    assert read_roster(save("r.csv", CANVAS)) == [Student("0429", "One, Sample", "", details)]


def test_moodle(save):
    details = {"section": "A, B", "first_name": "Sample", "last_name": "One"}
    email = "one@example.edu"
    assert read_roster(save("r.csv", MOODLE)) == [Student(email, "Sample One", email, details)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("student\nana\nben\n", [("ana", ""), ("ben", "")]),
        ("ID\r\n0429\r\n\r\n430", [("0429", ""), ("430", "")]),
        ("0429\n0430", [("0429", ""), ("0430", "")]),
        ("Sample One\nTwo, Sample\n", [("Sample One",) * 2, ("Two, Sample",) * 2]),
        ("name\nTwo, Sample\n", [("Two, Sample",) * 2]),
        ("Sample One <one@example.edu>", [("one@example.edu", "Sample One")]),
        ("UIN,Name\n07,Sample One\nTotal,1", [("07", "Sample One")]),
        ("No.,ID,Name\n1,07,Sample One\n\nTotal: 1 students", [("07", "Sample One")]),
        ("OrgDefinedId,Name,End-of-Line Indicator\n#07,Sample One,#", [("07", "Sample One")]),
        ("OrgDefinedId,Username\n#,#s1", [("s1", "")]),
        ("student,name\nana,Sample One", [("ana", "Sample One")]),
        ("Class list\n\n#;Student #;Surname;Given name\n1;07;Núñez;Zoë", [("07", "Zoë Núñez")]),
    ],
)
def test_lists(save, content, expected):
    assert [(s.id, s.name) for s in read_roster(save("r.csv", content))] == expected


def test_a_workbook_and_a_chosen_column(save, workbook):
    path = save("r.xlsx", workbook([["Register"], ["Seat", "ID", "Name"], [12, 429, "Sample"]]))
    assert read_roster(path) == [Student("429", "Sample")]
    assert read_roster(path, id_column="seat") == [Student("12", "Sample", "", {"other 1": "429"})]
    with pytest.raises(FileError, match="no column headed 'desk'"):
        read_roster(path, id_column="desk")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id\nana\nben\nANA", "twice, in rows 2 and 4"),
        ("id\n", "no students"),
        ("id\n1.23457E+11", "rounded the id"),
        ("", "empty"),
        ("id,major\n,Stats", "row 2 has no id"),
        ("name,id\nOne, Sample,7", "more cells than the header"),
    ],
)
def test_faults(save, content, message):
    with pytest.raises(FileError, match=message):
        read_roster(save("r.csv", content))


def heard(path, **options):
    lines = []
    students = read_roster(path, tell=lines.append, **options)
    return [student.id for student in students], " ".join(lines)


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ("Mara\nTom\nSid\nUna", ["Mara", "Tom", "Sid", "Una"]),
        ("Sid\nMara\nTom", ["Sid", "Mara", "Tom"]),
        ("student1\nstudent2\nstudent3", ["student1", "student2", "student3"]),
        ("Pine,Mara\nRao,Sid\nLast,Una", ["Pine, Mara", "Rao, Sid", "Last, Una"]),
        ("mpine,Mara Pine\ntv12,Tom Vale\nuw3,Una West", ["mpine", "tv12", "uw3"]),
        ("tv12\n\nmpine\nuw3\nab4\ncd5", ["tv12", "mpine", "uw3", "ab4", "cd5"]),
        ("7001,Mara Pine,Stats\n7002,Tom Vale,Stats", ["7001", "7002"]),
        ("Mara,Pine,m@x.edu\nTom,Vale,t@x.edu", ["m@x.edu", "t@x.edu"]),
        ("id,name\n1001,Mara Pine\nTBA,Tom Vale\n,Una West", ["1001", "TBA", "Una West"]),
        ("Sample 1\nSample 2\nSample 3", ["Sample 1", "Sample 2", "Sample 3"]),
        ("Mara Pine,TBA\nTom Vale,7002\nUna West,7003", ["TBA", "7002", "7003"]),
        ("s01\ns02\n\nSid\ns03\ns04", ["s01", "s02", "Sid", "s03", "s04"]),
        ("id\nAB 1234\nCD1236\nCD1237", ["AB 1234", "CD1236", "CD1237"]),
        ("m@x.edu; t@x.edu; Una <u@x.edu>", ["m@x.edu", "t@x.edu", "u@x.edu"]),
        ("Mara Pine, Tom Vale, Una West", ["Mara Pine", "Tom Vale", "Una West"]),
        ("1. Mara Pine\n2. Tom Vale", ["Mara Pine", "Tom Vale"]),
        ("Name,Year\nMara Pine,2027\nTom Vale,2028", ["Mara Pine", "Tom Vale"]),
        ("name,score\nAna B,7\nBen C,9\nCy D,2", ["Ana B", "Ben C", "Cy D"]),
        ("id,name\n7001,Ana B\n\ncy,Cy D\n7004,Di E", ["7001", "cy", "7004"]),
        ("mpine\ntvale2\nsrao\nuwest3", ["mpine", "tvale2", "srao", "uwest3"]),
        ("# my class\nana\nben", ["ana", "ben"]),
        ("0\n1\n2\n3", ["0", "1", "2", "3"]),
    ],
)
def test_no_student_is_taken_for_a_heading(save, content, ids):
    assert heard(save("r.txt", content))[0] == ids


@pytest.mark.parametrize(
    "content",
    [
        "Studentnummer;Naam\n7001;Mara Pine\n7002;Tom Vale",
        "7001 Mara Pine\n7002 Tom Vale",
        "| id | name |\n|---|---|\n| 7001 | Mara Pine |\n| 7002 | Tom Vale |",
        "学号,姓名\n7001,Mara Pine\n7002,Tom Vale",
        "Lp.;Imię;Nazwisko;Nr albumu;Kierunek\n1;Mara;Pine;7001;Mat\n2;Tom;Vale;7002;Mat",
        "Ведомость\nГруппа 12\n\n№,ФИО,Зачётка\n1,Mara Pine,7001\n2,Tom Vale,7002\nИтого: 2",
        "Voornaam,Achternaam,ID-nummer,E-mailadres\nMara,Pine,7001,m@x.nl\nTom,Vale,7002,t@x.nl",
        "Course:,STAT 429\nTerm:,Fall\n\nid,name\n7001,Mara Pine\n7002,Tom Vale\nTotaal,2",
        "Section 1\nid,name\n7001,Mara Pine\n\nSection 2\nname,id\nTom Vale,7002",
        "Nummer,Naam\n7001,Mara Pine\nGroep 2\n7002,Tom Vale",
        "Nummer,Naam\n7001,Mara Pine\n\nNom,Matricule\nTom Vale,7002",
        "id,name,,id,name\n7001,Mara Pine,,7002,Tom Vale",
        "OrgDefinedId,Username,Last Name,First Name,Quiz 1 Points Grade <Numeric>,End-of-Line\n"
        "#7001,#mpine,Pine,Mara,8,#\n#7002,#tvale,Vale,Tom,,#",
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"\n'
        '"Pine"\t"Mara"\t"mpine"\t"7001"\t"2026-03-03 09:15:00"\t"Yes"\n'
        '"Vale"\t"Tom"\t"tvale"\t"7002"\t""\t"Yes"\n'
        '"Doe_PreviewUser"\t"J"\t"jd_previewuser"\t""\t""\t"Yes"'.encode("utf-16"),
    ],
)
def test_the_values_show_which_column_is_which(save, content):
    students = read_roster(save("r.csv", content))
    assert [(s.id, s.name) for s in students] == [("7001", "Mara Pine"), ("7002", "Tom Vale")]


SORTED = "Ana Zorn\nBen Young\nCy Xu\nDi West\nEd Vale\nFay Tan"


@pytest.mark.parametrize(
    "content",
    [
        "Oppilaat\nMara Pine\nTom Vale",
        "Gebruiker\nmpine\ntvale",
        "Naam\nMara\nTom\nSid",
        "姓名\n王伟\n李娜",
        "Class List\nMara Pine\nTom Vale",
        "Studenten Statistik\nMara Pine\nTom Vale",
        "Math3010\nMara Pine\nTom Vale",
        "Danh sách lớp\nTrần Mai\nLê Nam",
        "MONDAY SEMINAR\nMara Pine\nTom Vale",
        "Monday Seminar\n\nMara Pine\nTom Vale",
        f"Monday Seminar\n{SORTED}",
        "같이\n" + "\n".join(f"{family}민준" for family in "한김이박최정강조윤장"),
    ],
)
def test_a_first_line_that_could_be_either_is_asked_about(save, content):
    with pytest.raises(FileError, match=r"may be a heading or a student.*--id-column"):
        read_roster(save("r.txt", content))
    heading, *ids = filter(None, content.split("\n"))
    assert heard(save("r.txt", content), id_column=heading)[0] == ids
    assert heard(save("r.txt", f"name\n{content}".replace("Class List", "Al B")))[0][1:] == ids


@pytest.mark.parametrize(
    "content",
    [
        "Naam\nMara Pine\nTom Vale",
        "Class list\nMara Pine\nTom Vale",
        "Список группы\nФИО\nMara Pine\nTom Vale",
        "姓名\nMara Pine\nTom Vale",
        "name\nGroup A\nMara Pine\n\nGroup B\nTom Vale",
    ],
)
def test_a_heading_above_names_is_no_student(save, content):
    assert heard(save("r.txt", content))[0] == ["Mara Pine", "Tom Vale"]


@pytest.mark.parametrize(
    "content",
    [SORTED, "王伟\n李娜\n张敏华", "Ludwig van Dam\nAl Li\nbell hooks"],
)
def test_a_plain_list_is_read_whole(save, content):
    assert heard(save("r.txt", content))[0] == content.split("\n")


def test_codes_of_which_some_have_no_digit(save):
    content = "Név;Neptun\nKiss Anna;ABCDEF\nNagy Béla;X1Y2Z3\nTóth Éva;QW3RTY"
    assert heard(save("r.csv", content))[0] == ["ABCDEF", "X1Y2Z3", "QW3RTY"]
    with pytest.raises(FileError, match="may be a heading or a student"):
        read_roster(save("r.csv", content.partition("\n")[2]))


def test_an_address_above_the_header_is_asked_about(save):
    with pytest.raises(FileError, match=r"row 1.*a teacher or a student"):
        read_roster(save("r.csv", "Lecturer,Dr Lee,l@x.edu\n\nid,name,email\n7,Al Li,a@x.edu"))


def test_a_total_does_not_hide_the_header(save):
    assert heard(save("r.csv", "学号,姓名\n7001,王伟\n7002,李娜\n合计,2"))[0] == ["7001", "7002"]


@pytest.mark.parametrize(
    ("values", "is_the_id"),
    [
        (("2021001", "2021002"), True),
        (("202100100034", "202100200517"), True),
        (("A0123X", "B0456Y"), True),
        (("6175550101", "2125550188"), False),
        (("17", "12"), False),
    ],
)
def test_a_column_after_the_addresses(save, values, is_the_id):
    content = "Nome,E-mail,Outro\nAna Sá,a@x.br,{}\nRui Paz,r@x.br,{}".format(*values)
    assert heard(save("r.csv", content))[0] == [*(values if is_the_id else ("a@x.br", "r@x.br"))]


def test_every_id_is_kept(save):
    (student, _) = read_roster(save("r.csv", "reg;name;id\n7100001;A B;ab\n7100002;C D;cd"))
    assert student == Student("ab", "A B", "", {"other 1": "7100001"})


def test_every_visible_list_is_read_and_the_rest_is_named(save, sheets):
    book = {
        ".old": [["id", "name"], ["s90", "Old Hand"]],
        "Notes": [["Print on Friday"], ["Bring the tables"]],
        "Sec 1": [["id", "name"], ["s01", "Mara Pine"]],
        "Sec 2": [["id", "name"], ["s02", "Tom Vale"]],
        "Late": [["s03", "Una West"]],
        "Scores": [["name", "score"], ["Mara Pine", 7]],
        "Plan": [["Week", "Topic"], [1, "Linear Models"], [2, "Time Series"]],
    }
    ids, told = heard(save("r.xlsx", sheets(book)))
    assert ids == ["s01", "s02", "s03"]
    assert "3 students" in told
    assert "column 'id'" in told
    for left in ("'.old' rows 1–2 (hidden)", "'Notes'", "'Scores' row 2 (already", "'Plan'"):
        assert left in told


def test_one_id_for_two_students_on_different_sheets(save, sheets):
    book = {title: [["id", "name"], [1, title]] for title in ("Mara Pine", "Tom Vale")}
    with pytest.raises(FileError, match="in an earlier list"):
        read_roster(save("r.xlsx", sheets(book)))


@pytest.mark.parametrize("rest", ["s2,Ben\ns3,Cy", 's2,Ben\ns3,"Cy\ns4,Di', 's2,Ben"\ns3,Cy'])
def test_a_stray_quotation_mark_swallows_nobody(save, rest):
    with pytest.raises(FileError, match="row 2: a quotation mark"):
        read_roster(save("r.csv", f'id,name\ns1,"Ana\n{rest}'))


@pytest.mark.parametrize(
    ("form", "shown"), [("0000", "0429"), ('"S"00000', "S00429"), ("000\\-000", "000-429")]
)
def test_an_id_is_read_as_its_cell_shows_it(save, workbook, form, shown):
    data = workbook([["id"], [429]], lambda sheet: setattr(sheet["A2"], "number_format", form))
    assert heard(save("r.xlsx", data))[0] == [shown]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Łukasz Żółć", "cp1250"), ("Zoë Côté", "mac-roman"), ("김민준", "cp949")],
)
def test_a_guessed_encoding_is_told_and_can_be_corrected(save, name, encoding):
    path = save("r.csv", f"name\n{name}".encode(encoding))
    assert "--encoding" in heard(path)[1]
    ids, told = heard(path, encoding=encoding)
    assert (ids, "--encoding" in told) == ([name], False)
    with pytest.raises(FileError, match="Unknown encoding 'klingon'"):
        read_roster(path, encoding="klingon")


def test_a_guess_is_told_even_if_the_roster_is_refused(save):
    lines = []
    with pytest.raises(FileError, match="twice"):
        read_roster(save("r.csv", "name\nZoë\nZoë".encode("cp1252")), tell=lines.append)
    assert "--encoding" in lines[0]


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("named", [None, "cp1250"])
def test_unicode_is_never_a_guess(save, saved_as, named):
    ids, told = heard(save("r.csv", "name\nÃ©ly\n王".encode(saved_as)), encoding=named)
    assert (ids, "--encoding" in told) == (["Ã©ly", "王"], False)


def test_a_named_encoding_is_obeyed(save):
    path = save("r.csv", "name\nAna".encode("utf-16-le"))
    with pytest.raises(FileError, match="--encoding"):
        read_roster(path)
    assert heard(path, encoding="utf-16-le")[0] == ["Ana"]
    with pytest.raises(FileError, match="not text in ascii"):
        read_roster(save("r.csv", "name\nZoë!".encode("cp1252")), encoding="ascii")
