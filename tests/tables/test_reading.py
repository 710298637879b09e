"""The reader: each format, files as people save them, and the mistakes that it names."""

import re
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ilp
from ilp.data.tables.formats import bulk
from ilp.data.tables.numbers import plain_numbers
from ilp.data.tables.table import Attribute
from ilp.data.tables.values import number_term

CLEAN = """town,height,joined,rooms,churn
Plzeň,1.62,2021-03-14,3,no
Žďár nad Sázavou,1250.5,2022-11-02,,yes
Plzeň,,2020-01-25,-1,no
Třebíč,0.125,2023-06-30,12,yes
"""
EXPECTED = {
    "town": ("nominal", ["Plzeň", "Žďár nad Sázavou", "Plzeň", "Třebíč"]),
    "height": ("real", [1.62, 1250.5, None, 0.125]),
    "joined": ("date", ["2021-03-14", "2022-11-02", "2020-01-25", "2023-06-30"]),
    "rooms": ("integer", [3, None, -1, 12]),
    "churn": ("binary", ["no", "yes", "no", "yes"]),
}
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


def contents(table):
    def cells(attribute, column):
        if attribute.is_numeric:
            return [None if np.isnan(each) else number_term(each, attribute.kind) for each in column]
        return [[*attribute.values, None][each] for each in column]

    pairs = zip([*table.attributes, table.target], [*table.columns, table.classes], strict=True)
    return {attribute.name: (attribute.kind, cells(attribute, column)) for attribute, column in pairs}


@pytest.fixture(params=["row by row", "in bulk"])
def read(tmp_path, request, monkeypatch):
    if request.param == "in bulk":
        monkeypatch.setattr(bulk, "LARGE", 0)

    def reader(text, name="t.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return ilp.read_table(tmp_path / name, on_warning=lambda note: None, **options)

    return reader


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        SEMICOLONS,
        SEMICOLONS.replace("1250", "1.250"),
        SEMICOLONS.replace("1250", "1\u00a0250"),
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n").replace("no\n", "no\n,,,,\n  \n"),
        CLEAN.replace(",", "  ,  "),
        CLEAN.replace("1250.5", ' "1,250.50" ').replace("-1,", "(1),"),
        CLEAN.replace(",,", ",NA,", 1).replace(",,", ",?,"),
        CLEAN.replace("2021-03-14", "14/3/2021").replace("2022-11-02", "2/11/2022"),
        CLEAN.replace("2021-03-14", "3/14/21")
        .replace("2022-11-02", "11/2/22")
        .replace("2020-01-25", "25 Jan 2020"),
        CLEAN.replace("Plzeň,,", "Plzen\u030c,,"),
        "Customers\n" + CLEAN,
        "Customers, by town\n\nMarch;;;;\n;;;;\n" + SEMICOLONS,
        "# made on Monday, by hand\nCustomers,,,,\n" + CLEAN,
        CLEAN.replace("churn\n", "churn\n,cm,,count,\n") + "Total,1252.245,,14,\n\nSource: a survey\n",
        CLEAN.replace("Třebíč", CLEAN.split("\n")[0] + "\nTřebíč"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert contents(read(text)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_encodings(read, encoding):
    table = read(SEMICOLONS.replace("\n", "\r\n"), saved_as=encoding)
    assert contents(table) == EXPECTED
    assert any("cp1250" in note for note in table.notes) == (encoding == "cp1250")


def test_frames_parquet_and_workbooks_read_like_csv(tmp_path):
    pandas, polars, openpyxl = map(pytest.importorskip, ["pandas", "polars", "openpyxl"])
    columns = {name: cells for name, (_, cells) in EXPECTED.items()}
    columns["joined"] = list(map(date.fromisoformat, columns["joined"]))
    frame = pandas.DataFrame(columns, index=[7, 3, 5, 4])
    frame.to_parquet(tmp_path / "t.parquet")
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    page = book.create_sheet("data")
    for row in [
        ["Customers"],
        [],
        [None, *columns],
        *([None, *row] for row in zip(*columns.values(), strict=True)),
    ]:
        page.append(row)
    book.save(tmp_path / "t.xlsx")
    typed = frame.astype({"town": "category", "joined": "datetime64[ns]", "rooms": "Int64", "churn": object})
    sources = [columns, frame, typed, polars.DataFrame(columns), polars.LazyFrame(columns)]
    sources.append(frame.to_dict("records"))
    for source in [*sources, tmp_path / "t.parquet", tmp_path / "t.xlsx"]:
        assert contents(ilp.read_table(source, on_warning=lambda note: None)) == EXPECTED
    with pytest.raises(ilp.InputError, match="no sheet other; it has Sheet, data"):
        ilp.read_table(tmp_path / "t.xlsx", sheet="other")


def test_a_frame_keeps_its_types_and_its_labels(tmp_path):
    pandas = pytest.importorskip("pandas")
    size = pandas.Categorical(["l", "s", "m", "s"], ["s", "m", "l"], ordered=True)
    frame = pandas.DataFrame({"size": size, "code": ["1", "2", "3", "1"], 0: [True, False, True, None]})
    for labels in ([1, 0, 1, 0], [True, False, True, False], [0.5, 2.0, 0.5, 2.0], ["1", "0", "1", "0"]):
        model = ilp.learn(frame.assign(y=labels), "id3")
        for each in (model, type(model).read(model.text, "m.pl")):
            assert list(map(repr, each.predict(frame))) == list(map(repr, labels))
    assert list(model.words.attributes) == [
        Attribute("size", "ordinal", ("s", "m", "l")),
        Attribute("code", "nominal", ("1", "2", "3")),
        Attribute("0", "binary", ("false", "true")),
    ]
    frame[["size", "code"]].to_parquet(tmp_path / "t.parquet")
    assert ilp.read_table(tmp_path / "t.parquet").attributes == model.words.attributes[:1]


def test_arff(read):
    table = read(
        """% a comment
        @RELATION 'a b'
        @attribute 'top speed' NUMERIC % km/h
        @attribute "it's" { 'a, b', "50%",
            plain, unused}
        @attribute seen date "dd.MM.yyyy HH:mm"
        @attribute class {1, 2}
        @data
        1.5, 'a, b', '02.03.2024 10:30', 1 % the first
        ?,"50%",?,2,{2.5}

        {1 plain, 2 ?}
        3\tplain\t?\t2
        """,
        "t.arff",
    )
    assert contents(table) == {
        "top speed": ("real", [1.5, None, 0, 3]),
        "it's": ("nominal", ["a, b", "50%", "plain", "plain"]),
        "seen": ("date", ["2024-03-02T10:30:00", None, None, None]),
        "class": ("binary", ["1", "2", "1", "2"]),
    }
    assert table.attributes[1].values[-1] == "unused" and table.weights.tolist() == [1, 2.5, 1, 1]


def test_orange(read):
    full = read(
        "who\ty\tsize\tkind\tw\nstring\td\tc\ta\\ b c\tc\nmeta\tclass\t\t\tweight\nAl\t1\t2\ta b\t3\nBo\t0\t?\tc\t1\n",
        "t.tab",
    )
    short = read("mS#who\tcD#y\tsize\tkind\tw#w\nAl\t1\t2\ta b\t3\nBo\t0\t\tc\t1\n", "t.tab")
    gapped = read(
        "who\ty\tsize\tkind\tw\n \nstring\td\tc\td\tc\n\nm\tclass\t\t\tw\nAl\t1\t2\ta b\t3\nBo\t0\t?\tc\t1\n",
        "t.tab",
    )
    assert contents(read("a\tb\nd\td\n\t\nm\tc\nf\tc\n", "t.tab"))["a"] == ("binary", ["m", "f"])
    for table in (full, short, gapped):
        assert contents(table) == {
            "size": ("integer", [2, None]),
            "kind": ("binary", ["a b", "c"]),
            "y": ("binary", ["1", "0"]),
        }
        assert table.weights.tolist() == [3, 1]


def test_c45(read, tmp_path):
    names = "| a comment\ngood, bad.\n\nid: ignore.\nage: continuous.\nsize: [ordered] s,\n  m, l\\,x.\nkind: discrete 9\n"
    (tmp_path / "t.names").write_text(names)
    table = read("1, 3.5, s, u, good.\n| skipped\n2, ?, l\\,x, v, bad\n", "t.data")
    assert (
        contents(table)
        == contents(ilp.read_table(tmp_path / "t.names"))
        == {
            "age": ("real", [3.5, None]),
            "size": ("ordinal", ["s", "l,x"]),
            "kind": ("binary", ["u", "v"]),
            "class": ("binary", ["good", "bad"]),
        }
    )


def test_a_file_with_no_header(read):
    text = "5.1,a,x\n4.9,b,y\n4.7,a,x\n"
    assert contents(read(text, "t.data"))["column_1"] == ("real", [5.1, 4.9, 4.7])
    assert list(contents(read(text, header=True))) == ["5.1", "a", "x"]
    assert list(contents(read("0,1,2\n5,7,1\n6,8,0\n"))) == ["0", "1", "2"]
    assert list(contents(read("2019,2020,trend\n5,7,up\n6,2,down\n"))) == ["2019", "2020", "trend"]


def test_several_files_are_one_table(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1.5,a\n")
    (tmp_path / "b.tsv").write_text("y\tx\nb\t2\n")
    table = ilp.read_table([tmp_path / "a.csv", tmp_path / "b.tsv"])
    assert contents(table) == {"x": ("real", [1.5, 2]), "y": ("binary", ["a", "b"])}


def test_identifiers_are_left_out_and_reported(read):
    rows = [
        f"{n * 3 % 11},{n + 1},{1000 + n * n},who{n},{30 + n * 7 % 31},{n / 7},{'ab'[n % 2]}\n"
        for n in range(9)
    ]
    text = ",day,customer_id,who,age,ratio,y\n" + "".join(rows)
    table = read(text)
    assert [each.name for each in table.attributes] == ["day", "age", "ratio"]
    assert [note.split()[4] for note in table.notes] == ["column_1,", "customer_id,", "who,"]
    assert [each.name for each in read(text, keep="who", ignore=["age", "ratio"]).attributes] == [
        "day",
        "who",
    ]
    numbered = "day,x,y\n" + "".join(f"{n},u,{'ab?'[n % 3]}\n" for n in range(12))
    assert [each.name for each in read(numbered).attributes] == ["x"]
    assert read(numbered).numbers.tolist() == [1, 2, 4, 5, 7, 8, 10, 11]


def test_values_survive_as_typed(read):
    table = read("zip,doors,country,y\n007,2,NA,1.0\n012,4,CZ,2.0\n007,5more,NA,1.0\n")
    assert contents(table) == {
        "zip": ("binary", ["007", "012", "007"]),
        "doors": ("nominal", ["2", "4", "5more"]),
        "country": ("binary", ["NA", "CZ", "NA"]),
        "y": ("binary", ["1.0", "2.0", "1.0"]),
    }


def test_a_dash_is_a_gap_among_numbers_but_may_be_a_class(read):
    table = read("x,y\n1.5,1\n-,-\n2,NA\n3,1\n")
    assert contents(table) == {"x": ("real", [1.5, None, 2, 3]), "y": ("nominal", ["1", "-", "NA", "1"])}
    assert len(read("x,y\n1.5,1\n-,0\n2,NA\n")) == 2


def test_everything_can_be_overridden(read):
    table = read(
        "a title:b\nlabel:size:shape:day:x:n:w\nu:l:circle:01/02/2024:1.250:7:2\nv:s:square:-9:2,5:8:0\nv:s:square:03/02/2024:-9:9:1\n",
        target="label",
        types={"size": "ordinal:s,m,l", "shape": "hierarchical:oval(circle,ellipse),square", "n": "nominal"},
        weight="w",
        missing="-9",
        delimiter=":",
        decimal=",",
        dates="mdy",
        skip=1,
    )
    assert contents(table) == {
        "size": ("ordinal", ["l", "s"]),
        "shape": ("hierarchical", ["circle", "square"]),
        "day": ("date", ["2024-01-02", "2024-03-02"]),
        "x": ("real", [1250, None]),
        "n": ("nominal", ["7", "9"]),
        "label": ("binary", ["u", "v"]),
    }
    assert table.weights.tolist() == [2, 1] and table.attributes[1].nodes == {"oval": {0, 1}}


def test_a_column_of_many_distinct_texts(read, monkeypatch):
    monkeypatch.setattr(bulk, "_BLOCK", 100_000)
    numbers = np.random.default_rng(0).normal(size=40_000).round(6)
    table = read("who,x,y\n" + "".join(f"p{n},{x},{'ab?'[n % 3]}\n" for n, x in enumerate(numbers)))
    assert len(table.columns) == 1 and (table.columns[0] == numbers[np.arange(40_000) % 3 < 2]).all()


MEASURED = "x,y\n" + "".join(f"{n}.5,a\n" for n in range(9))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "t.csv: the table is empty"),
        ("a,b\n\n", {}, "t.csv: the table is empty: it has no rows"),
        ("a,b,c\n1,2,x\n\n1,y\n1,2,z\n", {}, "t.csv:4: this row has 2 cells, and the table 3 columns"),
        ("a,b,c\n1,2,x\n1,2,y,9\n1,2,z\n", {}, "t.csv:3: this row has 4 cells, and the table 3 columns"),
        ("a,b,c\n1,2,x,9\n1,2,y\n", {}, "t.csv:2: this row has 4 cells"),
        ("a,b,c\n1,x\n1,y\n", {}, "t.csv:2: this row has 2 cells"),
        ("a,b,c\n1,2,x\n1,2,y\n1\n", {}, "t.csv:4: this row has 1 cell,"),
        (
            "a,b,c\n1,2,3,x\n1,2,4,x\n1,2,5,y\n",
            {},
            "t.csv:1: the header has 3 cells, and the rows below it 4",
        ),
        ('a,b\n1,x\n2,"y\n3,z\n', {}, "t.csv:3: a quote in this row is never closed"),
        ("a,play\n1,x\n", {"target": "plya"}, "unknown target plya; did you mean play?"),
        ("a,b\n1,x\n", {"ignore": "zz"}, "unknown column zz; the columns are a, b"),
        ("a,b\n1,\n2,?\n", {}, "no row has a value for b"),
        (MEASURED + "7o,b\n", {}, "t.csv:11: '7o' in the column x is not a number like the rest"),
        (MEASURED + "inf,b\n", {}, "t.csv:11: the column x has an infinite number"),
        ("a;b\n1.250;x\n7;y\n", {}, "t.csv:2: '1.250' in the column a may have decimals or thousands"),
        (
            "a,b\n01/01/2024,x\n01/02/2024,y\n",
            {},
            "t.csv:3: '01/02/2024' in the column a may have the day or the month",
        ),
        (
            "a,b\ns,x\nxl,y\n",
            {"types": {"a": "ordinal:s,m"}},
            "t.csv:3: 'xl' in the column a is not one of its declared",
        ),
        ("a,b\ns,x\n", {"types": {"a": "ordinal"}}, "give the order of a"),
        ("a,b\ns,x\n", {"types": {"a": "hierarchical:p(s"}}, "a bracket is not closed"),
        ("a,b\ns,x\n", {"types": {"a": "words"}}, "unknown type 'words'"),
        ("a,b\n-1,x\n", {"weight": "a"}, "t.csv:2: the weight in a must be a number, 0 or more"),
        ("a,b\n1,x\n", {"delimter": ";"}, "unknown option delimter"),
        (
            "@attribute a real\n@attribute b {x}\n@data\n1,x\n1,y\n",
            {"name": "t.arff"},
            "t.arff:5: 'y' in the column b",
        ),
        (
            "@attribute a real\n@attribute b {x}\n@data\n1\n",
            {"name": "t.arff"},
            "t.arff:4: this row has 1 cell",
        ),
        ("@attribute a relational\n@data\n", {"name": "t.arff"}, "t.arff:1: the type of a must be"),
        ("a,b\n", {"name": "t.xlsx"}, "t.xlsx: cannot read it as a workbook"),
        ("a,b\n", {"name": "t.parquet"}, "t.parquet: cannot read it as Parquet"),
    ],
)
def test_mistakes_are_named(read, text, options, message):
    with pytest.raises(ilp.IlpError) as error:
        read(text, **options)
    assert message in str(error.value)


@given(st.lists(st.from_regex(r"-?[0-9]{0,10}[.,]?[0-9]{0,10}", fullmatch=True) | st.text("-.1e \u00e9")))
def test_plain_numbers_are_read_as_python_reads_them(texts):
    for text, number in zip(texts, plain_numbers(texts, ".").tolist(), strict=True):
        is_plain = re.fullmatch(r"-?[0-9]*\.?[0-9]*", text) and 0 < sum(map(str.isdigit, text)) <= 15
        assert repr(number) == (repr(float(text)) if is_plain else "nan")


HEADERS = {
    "t.csv": "x,z,y\n",
    "t.tab": "x,z,y\nc,c,d\n,,class\n",
    "t.arff": "@relation r\n@attribute x real\n@attribute z real\n@attribute y {a,b}\n@data\n\n",
    "t.data": "",
}


@pytest.mark.parametrize("name", HEADERS)
@pytest.mark.parametrize("late", ["?", "", " 7.5 ", "1e3", "-999"])
def test_measurements_that_turn_odd_far_down(name, late, read, monkeypatch, tmp_path):
    monkeypatch.setattr(bulk, "_BLOCK", 2000)
    (tmp_path / "t.names").write_text("a,b.\nx: continuous.\nz: continuous.\n")
    xs = [str(each) for each in np.random.default_rng(0).normal(size=2000).round(5).tolist()]
    zs = xs[:600] + [late] * 1400
    rows = "".join(f"{x},{z},{'ab'[n % 2]}\n" for n, (x, z) in enumerate(zip(xs, zs, strict=True)))
    table = read(HEADERS[name] + rows, name, missing=["-999"] * (late == "-999"))
    expected = [[np.nan if cell in ("?", "", "-999") else float(cell) for cell in each] for each in (xs, zs)]
    np.testing.assert_array_equal(table.columns, expected)
    with pytest.raises(ilp.IlpError, match=f"{name}:{HEADERS[name].count(chr(10)) + 2001}: '7o'"):
        read(HEADERS[name] + rows + "7o,1,a\n", name)


def test_orange_gaps_among_many_distinct_numbers(read):
    table = read("x\ty\nc\td\n\tclass\n" + "".join(f"{n}.5\ta\n" for n in range(20_000)) + "~\tb\n", "t.tab")
    assert np.isnan(table.columns[0]).nonzero()[0].tolist() == [20_000]


def test_long_frames_read_as_their_columns_do():
    pandas, polars, pyarrow = map(pytest.importorskip, ["pandas", "polars", "pyarrow"])
    columns = {
        "word": [" é", None, "b", "é", ""] * 600,
        "count": [1, 2, 3] * 1000,
        "gaps": [0.5, None] * 1500,
        "label": ["u", "v"] * 1500,
    }
    expected, arrow = ilp.read_table(columns), pyarrow.table(columns)
    assert expected.attributes[0].values == ("b", "é")
    frame, pieces = pandas.DataFrame(columns), pyarrow.concat_tables([arrow[:7], arrow[7:]])
    for source in (
        frame,
        pandas.concat([frame[:7], frame[7:]]),
        frame.astype({"word": object}),
        polars.DataFrame(columns),
        pieces,
    ):
        table = ilp.read_table(source)
        assert (table.attributes, table.target) == (expected.attributes, expected.target)
        np.testing.assert_array_equal([*table.columns, table.classes], [*expected.columns, expected.classes])
