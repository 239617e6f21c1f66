// `lovasz perceptron`, as a user runs it.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "reference/run.hpp"

namespace lovasz {
namespace {

using testing::HasSubstr;

class PerceptronCommand : public testing::Test {
 protected:
  reference::Outcome on_example(const std::string& words) const {
    return folder.run(R"(lovasz perceptron "$SOURCE"/data/training/{points,classes}.csv )" + words);
  }
  reference::Outcome on(const std::string& points, const std::string& labels, const std::string& words = "") const {
    folder.write("x.csv", points);
    folder.write("t.csv", labels);
    return folder.run("lovasz perceptron x.csv t.csv " + words);
  }

  reference::Folder folder;
};

TEST_F(PerceptronCommand, SeparatesWhatCanBeSeparated) {
  const nlohmann::json runs = nlohmann::json::parse(on("x\n2.5\n-2.5\n", "t\n1\n0\n", "--json").out)["runs"];
  ASSERT_EQ(runs.size(), 20);
  for (const nlohmann::json& run : runs) {
    EXPECT_EQ(run["updates"], 1);
    EXPECT_EQ(run["binary"], 0);
    EXPECT_DOUBLE_EQ(run["weights"][1].get<double>(), 2.5 / std::hypot(1, 2.5));
  }
}

TEST_F(PerceptronCommand, DependsOnTheSeedAndNotOnTheThreads) {
  const std::string first = on_example("--json --seed 5 --threads 1").out;
  EXPECT_EQ(on_example("--json --seed 5 --threads 3").out, first);
  EXPECT_NE(on_example("--json --seed 6").out, first);
}

TEST_F(PerceptronCommand, PlotsThePicksThatItPrints) {
  const nlohmann::json found = nlohmann::json::parse(on_example("--json --plot p.svg").out);
  for (const auto& pick : found["picks"].items()) {
    const nlohmann::json& best = found["runs"][pick.value().get<int>() - 1];
    for (const nlohmann::json& run : found["runs"]) EXPECT_LE(best[pick.key()], run[pick.key()]);
    EXPECT_THAT(folder.read("p.svg"), HasSubstr(pick.key() + " picks run " + pick.value().dump() + "<"));
  }
  EXPECT_EQ(found["picks"].size(), 3);
}

TEST_F(PerceptronCommand, SaysWhenTheWeightsCancel) {
  const reference::Outcome outcome = on("x\n1.5\n1.5\n", "t\n1\n-1\n", "--runs 1 --plot p.svg");
  EXPECT_THAT(outcome.out, HasSubstr("1 run ended at w = 0"));
  EXPECT_THAT(outcome.out, HasSubstr("floating point"));
  EXPECT_THAT(folder.read("p.svg"), testing::Not(HasSubstr("nan")));
}

TEST_F(PerceptronCommand, RefusesBadInput) {
  EXPECT_THAT(on("x\n1.5\n2.5\n", "t\n1\n").err, HasSubstr("x.csv has 2 and t.csv has 1"));
  EXPECT_THAT(on("x\n1.5\n", "s,t\n1,1\n").err, HasSubstr("t.csv has 2 columns"));
  EXPECT_THAT(on("x\n1e400\n", "t\n1\n").err, HasSubstr("x.csv:2:1"));
  EXPECT_EQ(on_example("--runs 0").status, 2);
  EXPECT_EQ(on_example("--max-updates 1e12").status, 2);
}

}  // namespace
}  // namespace lovasz
