// Parameters, sweeps over them, and labels with structure, as a user meets them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "reference/run.hpp"

namespace lovasz::reference {
namespace {

nlohmann::json reply_of(const Folder& folder, const std::string& arguments) {
  return nlohmann::json::parse(folder.run("lovasz " + arguments + " --json").out);
}

/// Each fit as its formula and its ends, and each change as its ends.
std::string trends_of(const Folder& folder, const std::string& arguments) {
  const nlohmann::json summary = reply_of(folder, "sweep " + arguments).at("summary");
  std::string text;
  for (const char* list : {"fits", "changes"}) {
    for (const nlohmann::json& one : summary.at(list)) {
      text += one.value("formula", one.value("before", "")) + " " + one.at("from").get<std::string>() + ".." +
              one.at("to").get<std::string>() + "; ";
    }
  }
  return text;
}

TEST(Parameters, StandWhereverANumberMay) {
  const Folder folder;
  const auto answer = [&](const std::string& arguments, const std::string& value) {
    const auto with_value = [&](const std::string& text) { return boost::replace_all_copy(text, "@", value); };
    folder.write("t.csv", with_value("report,1,2\n1,0,@\n2,1,0\n"));
    folder.write("f.csv", with_value("set,value\n{},0\n{1},@\n{2},1\n\"{1,2}\",1\n"));
    folder.write("l.json", with_value(R"({"rules": [{"if": "m[1] <= @", "keep": 0}, {"keep": "k"}]})"));
    folder.run("lovasz " + with_value(arguments) + " --set my_g=3/5 --certificate c.json");
    const std::string certificate = folder.read("c.json");
    folder.run("rm c.json");
    return nlohmann::json::parse(certificate).at("claims");
  };
  for (const char* arguments : {"calibrate geometric:@ -k 2 --link threshold:@", "calibrate f.csv --link l.json",
                                "solve by-size:0,@,1 --dist ++:@,--:1",
                                "calibrate 'formula:min(size, 1 + @)' -k 2 --link sign --given 'dominant:>@'",
                                "calibrate --surrogate 'formula:max(0, @ - u[y] + u[3 - y])' -n 2 --link argmax",
                                "calibrate --surrogate one-vs-all -n 2 --target t.csv --link any --given 'p[1] <= @'",
                                "calibrate --surrogate crammer-singer -n 2 --target reject:@ --link any",
                                "solve --surrogate one-vs-all -n 2 --dist 1:@,2:1 --target 'formula:@*(r != y)'"})
    EXPECT_EQ(answer(arguments, "my_g"), answer(arguments, "0.6")) << arguments;

  EXPECT_THAT(folder.run("lovasz classify geometric:1-g -k 2 --set g=1/3").out, testing::HasSubstr("2/3"));
  EXPECT_THAT(folder.run("lovasz classify jaccard -k 2 --set g=1").err, testing::HasSubstr("nothing uses it"));
  EXPECT_EQ(folder.run("lovasz classify geometric:g -k 2 --set g=0,1").status, 2);
}

TEST(Trends, GiveThePublishedConstantsAndWhereTheyEnd) {
  const Folder folder;
  folder.write("l.json", R"({"rules": [{"if": "s[1] - s[2] > t", "report": "argmax"}, {"report": "reject"}]})");
  const std::string lead = "calibrate --surrogate crammer-singer -n 3 --target reject:1/2 --link l.json --set t=";
  EXPECT_EQ(trends_of(folder, lead + "1/8..7/8:1/8"), "1/(2*t) 1/8..1/2; 1/(2*(1 - t)) 1/2..7/8; ");
  EXPECT_EQ(trends_of(folder, lead + "1/2,1/8,3/8,1/4,1/4"), "1/(2*t) 1/8..1/2; ");
  // One row beyond the two that determine a formula is too few, and so are those of a symmetric curve.
  EXPECT_EQ(trends_of(folder, lead + "1/6..5/6:1/6"), "");
  EXPECT_EQ(trends_of(folder, lead + "1/7..6/7:1/7"), "");

  const std::string reinforced = R"(calibrate --surrogate "$SOURCE"/data/surrogates/reinforced.json -n 3 --set g=)";
  for (const char* rest : {"0,1 --link argmax", "0.37,0.93 --link any"})
    EXPECT_THAT(trends_of(folder, reinforced + rest), testing::MatchesRegex("calibrated 1/2\\.\\.[0-9]+/[0-9]{4,}; "));
  EXPECT_EQ(trends_of(folder, "calibrate jaccard -k 1..4 --link largest-share"), "(2*k + 1)/2 1..4; ");
  EXPECT_THAT(trends_of(folder, "classify by-size:0,1,x --set x=3/2,50"), testing::StartsWith("holds 2.."));
  EXPECT_THAT(folder.run("lovasz sweep " + lead + "1/8..1/2:1/8").out, testing::HasSubstr("is not proved between"));
}

TEST(Trends, ArePlottedOnlyIfSomeNumberVaries) {
  const Folder folder;
  const std::string sweep = "lovasz sweep calibrate zero-one -k 2 --format svg --link bep:t --set t=";
  EXPECT_THAT(folder.run(sweep + "1/8..1/2:1/8").out,
              testing::AllOf(testing::StartsWith("<svg"), testing::HasSubstr("1/t fits the rows")));
  EXPECT_EQ(folder.run(sweep + "1/2").status, 2);
  EXPECT_EQ(folder.run("lovasz sweep reports jaccard -k 2..3 --format svg").status, 2);
}

TEST(Formulas, ThatAnAnswerPrintsCanBeTypedBack) {
  const Folder folder;
  folder.write("s.json", R"json({"loss": "top(2, max(0, 1 + u[j] - u[y]) for j) + abs(u[y])/3",
                                 "subject_to": "abs(u[j]) <= 2 for j"})json");
  for (const std::string problem : {"--surrogate s.json -n 3", "--surrogate lovasz-softmax:present -k 2 -n 2"}) {
    const nlohmann::json printed = reply_of(folder, "reports " + problem + " --certificate c.json").at("formulas");
    nlohmann::ordered_json typed{
        {"dimension", printed["dimension"]}, {"where", printed["tops"]}, {"subject_to", printed["domain"]}};
    for (std::size_t y = 0; y < printed["labels"].size(); ++y)
      typed["loss"][printed["labels"][y].get<std::string>()] = printed["losses"][y];
    folder.write("typed.json", typed.dump());
    const Outcome outcome = folder.run("lovasz verify c.json --surrogate typed.json");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }
}

TEST(Rules, ThatReadTheHingesLossesAreAppliedAsItsFormulasAre) {
  const Folder folder;
  folder.write("l.json", R"json({"rules": [{"if": "L(u, ++) < min(L(u, +-), L(u, -+)) - m[2]/4", "report": "++"},
                                           {"if": "L(u, --) + u[1] <= 1", "report": "--"}, {"report": "+-"}]})json");
  std::string scores = "a,b\n";
  std::string labels = scores;
  for (const char* a : {"-1", "-0.6", "0.1", "0.5", "0.9"}) {
    for (const char* b : {"-0.8", "-0.2", "0.3", "1"}) {
      scores += std::string(a) + "," + b + "\n";
      labels += "1,1\n";
    }
  }
  folder.write("u.csv", scores);
  folder.write("y.csv", labels);
  const std::string apply = "link l.json --function jaccard -k 2 --scores u.csv --scores-are logits";
  const nlohmann::json reports = reply_of(folder, apply).at("reports");
  EXPECT_EQ(reports, reply_of(folder, apply + " --surrogate lovasz-sorted").at("reports"));
  EXPECT_EQ(std::set<std::string>(reports.begin(), reports.end()).size(), 3);
  EXPECT_EQ(folder.run("lovasz score jaccard --scores u.csv --scores-are logits --labels y.csv --link l.json").status,
            0);
  EXPECT_EQ(folder.run("lovasz link l.json --point 0,1").status, 2);
}

TEST(Labels, WithStructureServeEveryCommand) {
  const Folder folder;
  const std::string hamming = " --target 'formula:sum((r[i] != y[i]) for i)'";
  EXPECT_EQ(reply_of(folder, "calibrate hamming -k 2 --link sign" + hamming)["regret"]["upper"], "1");
  EXPECT_EQ(reply_of(folder, "design -k 2 --certificate c.json" + hamming)["dimension"]["upper"], 2);
  EXPECT_EQ(folder.run("lovasz verify c.json -k 2" + hamming).status, 0);
  EXPECT_EQ(reply_of(folder, "reports --surrogate max-margin -k 2" + hamming)["k"], 4);
  EXPECT_EQ(folder.run("lovasz reports --surrogate one-vs-all -n 2 --target absolute").status, 2);
  EXPECT_EQ(folder.run("lovasz link argmax --surrogate lovasz-softmax -k 2 -n 2 --point 0.2,0.8,1,0").out, "2_1\n");
  EXPECT_EQ(reply_of(folder, "reports geometric:1/2 -k 2 --bits 2 --certificate c.json")["essential_count"], "25");
  EXPECT_EQ(folder.run("lovasz verify c.json --function geometric:1/2 --bits 2").status, 0);
  // The target's file gives the labels, and is read once however often it is wanted.
  EXPECT_EQ(
      folder.run(R"(lovasz calibrate --surrogate max-margin --target - --link any <"$SOURCE"/data/surrogates/star.csv)")
          .status,
      0);
}

}  // namespace
}  // namespace lovasz::reference
