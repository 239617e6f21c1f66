// Tables of labels and scores, as people save them.
#include "lovasz/io/read/table.hpp"

#include <random>

#include "lovasz/base/limits.hpp"
#include "lovasz/io/read/labels.hpp"
#include "read/support.hpp"
#include "reference/run.hpp"

namespace lovasz::reading_tests {
namespace {

std::string names_and_labels(Table table) {
  LabelReader labels(std::move(table));
  std::string text = joined(labels.table().names()) + ":";
  while (const std::optional<Label> y = labels.next()) text += " " + y->text();
  return text;
}

auto labels_with(const TableOptions& options = {}) {
  return [=](const std::string& text) { return names_and_labels(Table(Source("y", text), options)); };
}

auto scores_with(const TableOptions& options = {}) {
  return [=](const std::string& text) {
    Table table(Source("u", text), options);
    std::string all = joined(table.names()) + ":";
    while (const std::optional<Row> row = table.next()) all += " " + joined(table.numbers(*row)) + ";";
    return all;
  };
}

TEST(Labels, EachWayOfSavingGivesTheSame) {
  for (const char* text : {
           "a,b,c\n1,0,1\n0,0,1\n1,1,0\n",
           "a,b,c\n1,0,1\n0,0,1\n1,1,0",
           "\xEF\xBB\xBF\"a\",b,c\r\n1,0,1\r\n0,0,1\r\n1,1,0\r\n",
           "a,b,c\r1,0,1\r0,0,1\r1,1,0\r",
           "a,b,c\r\r\n1,0,1\r\r\n0,0,1\r\r\n1,1,0\r\r\n",
           "a;b;c\n1;0;1\n0;0;1\n1;1;0\n",
           "sep=;\na;b;c\n1,0;0,0;1,0\n0,0;0,0;1,0\n1,0;1,0;0,0\n",
           "a\tb\tc\n1\t0\t1\n0\t0\t1\n1\t1\t0\n",
           "  a   b c\n  1   0 1 \n0 \t0 1\n1 1 0\n",
           "a , b , c \n 1, 0, 1\n0 ,0 ,1\n1,\t1,\u00A00\n",
           "\"a\",\"b\",\"c\"\n\"1\",\"0\",\"1\"\n\"0\", \"0\" ,\" 1\"\n1,1,0\n",
           "\n\na,b,c\n\n1,0,1\n\n0,0,1\n \n1,1,0\n,,\n\n",
           "a,b,c,\n1,0,1,\n0,0,1,\n1,1,0,\n",
           "a,b,c\n1,0,1,\n0,0,1,,\n1,1,0,\n",
           ",a,b,c\n,1,0,1\n,0,0,1\n,1,1,0\n",
           "My labels\na,b,c\n1,0,1\n0,0,1\n1,1,0\n",
           "My labels,,\n,,\na,b,c\n1,0,1\n0,0,1\n1,1,0\n",
           "Labels, fold 3\nRows;3\na;b;c\n1;0;1\n0;0;1\n1;1;0\n",
           "Labels, by Ann, May\n\na,b,c\n1,0,1\n0,0,1\n1,1,0\n",
           "The labels of fold 3\na b c\n1 0 1\n0 0 1\n1 1 0\n",
           "# made by \"x\"\n# on Monday\na,b,c\n1,0,1\n# 1,1,1\n0,0,1\n1,1,0\n",
           "# a,b,c\n1.000e+00,0.000e+00,1.000e+00\n0,0,1\n1,1,0\n",
           ",a,b,c\n0,1,0,1\n1,0,0,1\n2,1,1,0\n",
           "Unnamed: 0,a,b,c\n7,1,0,1\n3,0,0,1\n5,1,1,0\n",
           "\ta\tb\tc\n0\t1\t0\t1\n1\t0\t0\t1\n2\t1\t1\t0\n",
           "\"a\" \"b\" \"c\"\n\"1\" 1 0 1\n\"2\" 0 0 1\n\"3\" 1 1 0\n",
           "\"\",\"a\",\"b\",\"c\"\n\"x\",TRUE,FALSE,TRUE\n\"y\",false,False,true\n\"z\",1,1,0\n",
           "a,b,c\n+1,-1,1.0\n-1.0,−1,1\n1,1,-1\n",
       }) {
    expect_cases(labels_with(), {{text, "a b c: +-+ --+ ++-"}});
  }
}

TEST(Labels, NoRowIsTakenForAHeaderOnAGuess) {
  expect_cases(labels_with(), {{"1,0\n0,1\n", ": +- -+"},
                               {"1\n-1\n", ": + -"},
                               {"true,false\n", ": +-"},
                               {"y\n0\n1\n", "y: - +"},
                               {"Title\n\ny\n0\n1\n", "y: - +"},
                               {"Title\n1,0,1\n0,1,1\n", ": +-+ -++"},
                               {",y\n0,0\n1,1\n", "y: - +"},
                               {",0,1\n0,1,0\n1,1,1\n", "0 1: +- ++"},
                               {"0,1\n1,1\n", "bad: y:1: the first row, '0', '1', could be a header or data"},
                               {",0,1\n1,1,0\n0,1,1\n1,0,0\n", "bad: y:1:1: an empty cell is not a label"},
                               {"0,1,2\n1,1,0\n", "bad: y:1: the first row"},
                               {"1,2,3\n1,1,0\n", "bad: y:1: the first row"},
                               {"1,x,0\n1,1,0\n", "bad: y:1:2: 'x' is not a number, but others in its row are"},
                               {"1,0\n1,1,0\n1,0,0\n",
                                "bad: y:1: this row and those below it differ in their number of cells: 2 and 3"},
                               {"a,b\n1,1,0\n1,0,0\n", "bad: y:1: this row and those below it differ"},
                               {"a,b,c\n1,1\n1,0\n", "bad: y:1: this row and those below it differ"},
                               {"y\noops\n1\n", "bad: y:2:1: 'oops' is not a label"}});
  expect_cases(labels_with({true, {}}), {{"0,1\n1,1\n", "0 1: ++"}, {"7,x\n1,0\n", "7 x: +-"}});
  expect_cases(labels_with({false, {}}), {{"0,1\n1,1\n", ": -+ ++"}, {"a,b\n1,1\n", "bad: y:1:1: 'a' is not a label"}});
}

TEST(Labels, AFaultHasItsPlace) {
  expect_cases(labels_with(), {{"", "bad: y is empty"},
                               {"\n \n", "bad: y has no rows"},
                               {"a,b\n", "bad: y has a header and no rows"},
                               {"a,b\n1,0\n-1,1\n", "bad: y:3:1 has -1 and y:2:2 has 0"},
                               {"a,b\n1,0\n\n1,2\n", "bad: y:4:2: '2' is not a label"},
                               {"a,b\r\n1,0\r\n0.5,1\r\n", "bad: y:3:1: '0.5' is not a label"},
                               {"a,b\n1,0\n1,\n0,0\n", "bad: y:3:2: an empty cell is not a label"},
                               {"a,b\n1,0\n1,nan\n", "bad: y:3:2: 'nan' is not a label"},
                               {"a,b\n1,0\n1\n0,0\n", "bad: y:3: the table has 2 columns, and this row has 1"},
                               {"a,b\n1,0\n1,0,1\n0,0\n", "bad: y:3: the table has 2 columns, and this row has 3"},
                               {"a,b\n1,0\n1,\"0\n0,0\n", "bad: y:3:2: a quote is never closed"},
                               {"a,b\n1,0\n1,0\"\n", "bad: y:3:2: a quote is out of place"},
                               {"a,a\n1,0\n", "bad: y:1: the name 'a' stands twice"},
                               {"a,,c\n1,0,1\n", "bad: y: column 2 has no name"},
                               {"caf\xE9,b\n1,0\n", "bad: y:1: the name 'caf\xE9' is not valid UTF-8"},
                               {std::string("\xFF\xFE"
                                            "a\0",
                                            4),
                                "bad: y has a zero byte, so it is binary or UTF-16"},
                               {repeated(",1,0\n", 200) + "1,1,0\n", "bad: y:201:1: this column has no name"},
                               {repeated("1,", limit::columns + 1), "limit: y:1: the row has more cells"}});
}

TEST(Labels, ColumnsArePickedByNameOrNumber) {
  const auto pick = [](const std::string& columns) {
    return labels_with({{}, columns})("id,a,note,note,B,c-d\nx,1,\"two\nlines, \"\"quoted\"\"\",,0,1\ny,0,,,0,0\n");
  };
  expect_cases(pick, {{"a,B", "a B: +- --"},
                      {"b, A", "B a: -+ --"},
                      {"5-6", "B c-d: -+ --"},
                      {"c-d,2", "c-d a: ++ --"},
                      {"7", "bad: y: there is no column '7'; they run from 1 to 6"},
                      {"0-2", "bad: y: there is no column '0'"},
                      {"2-99999999999999999999", "bad: y: there is no column"},
                      {"6-5", "bad: y: the range '6-5' runs backwards"},
                      {"a,2", "bad: y: column 2 is picked twice"},
                      {"a,", "bad: y: a column's name or number is missing"},
                      {"note", "bad: y: several columns are named 'note'"},
                      {"z", "bad: y: no column is named 'z'"}});
  expect_cases(labels_with({{}, "2-3"}), {{"x,1,0\ny,0,0\n", ": +- --"}});
  expect_cases(labels_with({true, "1"}), {{"0,1\n1,0\n", "bad: y: 1 is also the name of column 2"}});
}

TEST(Labels, NamedColumnsMatchByName) {
  const auto match = [](const std::string& text) {
    Table table(Source("y", text), {});
    table.match(2, {"sky", "road"}, "f");
    return names_and_labels(std::move(table));
  };
  expect_cases(match, {{"ROAD,sky\n1,0\n", "sky ROAD: -+"},
                       {"1,0\n", ": +-"},
                       {",0,1\n0,1,0\n", "0 1: +-"},
                       {"road,car\n1,0\n", "bad: f has 'sky', but the columns of y are 'road', 'car'"},
                       {"sky,road,car\n1,0,0\n", "bad: y has 3 columns, and f has k = 2"}});
}

TEST(Labels, GiveTheirFrequencies) {
  LabelReader labels(Table(Source("y", "1,0\n1,1\n1,0\n"), {}));
  const Weights expected{{Label("+-"), ratio(2, 3)}, {Label("++"), ratio(1, 3)}};
  EXPECT_EQ(empirical_distribution(labels).probabilities(), expected);
}

TEST(Scores, EachWayOfSavingGivesTheSame) {
  for (const char* text :
       {"0.5,-1.25\n3,1e-3\n", "1/2, -5/4\n3, .001\n", "0,5;-1,25\n3;0,001\n", "0,5\t-1,25\n3\t1,0E-3\n",
        "0,5 -1,25\n3,0 0,001\n", "\"0,5\",\"-1,250\"\n3,\"0,001\"\n", "5.0e-01 -1.25e+00\n3.0e+00 1.0e-03\n"}) {
    expect_cases(scores_with(), {{text, ": 1/2 -5/4; 3 1/1000;"}});
  }
}

TEST(Scores, WhatCouldBeMisreadIsRefused) {
  expect_cases(scores_with(),
               {{"a;b\n1,234;2\n", "bad: u:2:1: '1,234' may have a decimal mark or a thousands mark"},
                {"a;b\n1,5;2.000\n", "bad: u:2:2: '2.000' may have a decimal mark or a thousands mark"},
                {"a;b\n1.234,5;2\n", "bad: u:2:1: '1.234,5' is not a number"},
                {"score\n0,5\n-1,25\n", "bad: u:1: this is a title above two columns, or the header of one column"},
                {"nan,nan\n0.5,1\n", "bad: u:1:1: 'nan' is not a number"},
                {"a,b\n0.5,\n1,1\n2,2\n", "bad: u:2:2: a number is missing"},
                {"0,.5\n1,.5\n2,.5\n3,.5\n4,.5\n", "bad: u: column 1 counts the rows"},
                {"a b\n9 .5 .5\n4 .5 .5\n", "bad: u:1: this row and those below it differ"}});
  expect_cases(scores_with({{}, "2"}), {{"0,.5\n1,.5\n2,.5\n3,.5\n4,.5\n", ":" + repeated(" 1/2;", 5)}});
}

TEST(Scores, ARowOfMissingValuesIsRefusedUnlessItIsAtTheEnd) {
  expect_cases(scores_with(), {{"a,b\n3,2\n,\n4,2\n", "bad: u:3: this row has no values"},
                               {"a,b\n,\n3,2\n", "bad: u:2: this row has no values"},
                               {",\n3,2\n", "bad: u:1: this row has no values"},
                               {"a\tb\n3\t2\n\n\t\n\n4\t2\n", "bad: u:4: this row has no values"},
                               {"a\n3\n\"\"\n4\n", "bad: u:3: this row has no values"},
                               {"a\n3\n\n4\n", "bad: u:3: this row has no values"},
                               {"a\n\n3\n4\n", "bad: u:2: this row has no values"},
                               {repeated("3;2\n", 200) + ";\n4;2\n", "bad: u:201: this row has no values"},
                               {"a,b\n3,2\n\n4,2\n,\n,\n", "a b: 3 2; 4 2;"},
                               {"\n3\n# remark\n4\n\n\"\"\n", ": 3; 4;"},
                               {"a\r\r\n3\r\r\n4\r\r\n", "a: 3; 4;"}});
}

TEST(Scores, LongFilesAndWideRowsCrossTheBlocksUnharmed) {
  std::mt19937 random(7);
  for (const auto& [rows, k] : {std::pair(20'000, 3), std::pair(6, 12'000)}) {
    std::vector<Score> expected(rows);
    std::string text;
    for (Score& u : expected) {
      for (int i = 0; i < k; ++i) {
        const int hundredths = static_cast<int>(random() % 2000) - 1000;
        u.push_back(ratio(hundredths, 100));
        text += std::to_string(hundredths) + (i + 1 < k ? "e-2," : "e-2\r\n");
      }
    }
    const reference::Folder folder;
    folder.write("u.csv", text);
    Table table(Source(folder.path() / "u.csv"), {});
    for (int i = 0; i < rows; ++i) {
      const Row row = table.next().value();
      ASSERT_EQ(row.line, i + 1);
      ASSERT_EQ(table.numbers(row), expected[i]);
    }
    EXPECT_FALSE(table.next());
  }
}

TEST(Source, ACarriageReturnMayEndABlock) {
  const reference::Folder folder;
  const std::string first((1 << 16) - 1, 'x');
  folder.write("text", first + "\r\nlast");
  Source source(folder.path() / "text");
  EXPECT_EQ(source.next_line()->text, first);
  EXPECT_EQ(source.next_line()->text, "last");
  EXPECT_FALSE(source.next_line());
}

}  // namespace
}  // namespace lovasz::reading_tests
