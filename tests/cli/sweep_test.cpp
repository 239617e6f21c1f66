// Sweeps: their tables, bad rows, folders, kills and shards.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "reference/run.hpp"

namespace lovasz::reference {
namespace {

using ::testing::HasSubstr;

const std::string random_sweep = "lovasz sweep calibrate random:60 -k 3 --seed 5 --link largest-gap --format csv";

TEST(Sweep, GivesEachRowItsCommandsFieldsAndGoesOnPastBadRows) {
  const Folder folder;
  folder.write("rows.txt", "0 1 1 1\n0 1 1 3\n0 1 x 2\n\n0 1 2 3\n");
  const Outcome outcome = folder.run("lovasz sweep calibrate rows.txt --order binary --link sign --json");
  const auto answer = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(outcome.status, 2);
  ASSERT_EQ(answer["rows"].size(), 4);
  EXPECT_THAT(answer["rows"][1]["error"].get<std::string>(), HasSubstr("not submodular"));
  EXPECT_THAT(answer["rows"][2]["error"].get<std::string>(), HasSubstr("rows.txt:3"));
  for (const int row : {1, 4}) {
    auto alone = nlohmann::json::parse(
        folder.run("lovasz calibrate rows.txt --order binary --link sign --json --row " + std::to_string(row)).out);
    alone.update({{"row", row}, {"status", row == 1 ? "refuted" : "holds"}});
    EXPECT_EQ(answer["rows"][row - 1], alone);
  }
  EXPECT_EQ(answer["summary"],
            nlohmann::json::parse(R"({"rows": "4", "hold": "1", "refuted": "1", "bad": "2", "undecided": "0",
    "internal_errors": "0", "fits": [], "changes": [],
    "links": [{"link": "sign", "calibrated": "1", "worst_constant": {"row": 4, "constant": "1"},
    "smallest_counterexample": {"row": 1, "labels": "2"}}]})"));
}

TEST(Sweep, PrintsCsvAndLatex) {
  const Folder folder;
  folder.write("rows.txt", "0 1 1 1\n");
  const std::string sweep = "lovasz sweep regions rows.txt --order binary --dist ++:1 --format ";
  EXPECT_EQ(folder.run(sweep + "csv").out, "row,k,status,regions,in the cube,note\n1,2,holds,3,2,\n");
  EXPECT_THAT(folder.run(sweep + "latex").out, HasSubstr("1 & 2 & holds & 3 & 2 &"));
  EXPECT_EQ(folder.run(sweep + "csv --link sign").status, 2);
}

TEST(Sweep, KeepsLongRowsInATemporaryFileThatVanishes) {
  const Folder folder;
  // Five megabytes, which is more than stays in memory. The last row is bad.
  std::string rows;
  for (int row = 1; row < 600; ++row) rows += fmt::format("0 1 1{}{}\n", std::string(9000, ' '), 1 + row % 2);
  folder.write("rows.txt", "# a comment\n" + rows + "0 1 x 2\n");
  const std::string sweep = "lovasz sweep classify - --order binary --format csv <rows.txt";
  const std::string table = folder.run("mkdir spool; TMPDIR=spool " + sweep).out;
  std::string expected = "row,k,status,polymatroid,modular,note\n";
  for (int row = 1; row < 600; ++row) expected += fmt::format("{},2,holds,yes,{},\n", row, row % 2 == 1 ? "yes" : "no");
  EXPECT_THAT(table, testing::AllOf(testing::StartsWith(expected + "600,,bad input,,,"), HasSubstr(":601:3")));
  EXPECT_EQ(folder.run("ls -A spool").out, "");

  const Outcome refused = folder.run("TMPDIR=nowhere " + sweep);
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr("temporary file in nowhere"));
  EXPECT_EQ(folder.run("TMPDIR=nowhere lovasz sweep classify random:3 -k 2").status, 0);
}

TEST(Sweep, KilledAtARandomPointResumesToTheSameTableAndRedoesNothing) {
  const Folder folder;
  const std::string whole = folder.run(random_sweep).out;
  std::mt19937 random(2022);
  for (int trial = 0; trial < 3; ++trial) {
    folder.run(fmt::format(
        "rm -rf out; {} --out out & until [ -e out/row-{}.json ] || ! kill -0 $!; do :; done; kill -KILL $!; wait",
        random_sweep, 1 + random() % 40));
    folder.run("stat -c '%n %i %y' out/row-*.json >before; touch out/.lovasz-killed.part");
    EXPECT_EQ(folder.run(random_sweep + " --out out").out, whole);
    EXPECT_EQ(folder.run("cut -d' ' -f1 before | xargs stat -c '%n %i %y'").out, folder.read("before"));
    EXPECT_EQ(folder.run("ls -A out | wc -l").out, "61\n");
  }
}

TEST(Sweep, ShardsRunByGnuParallelGiveTheSameTable) {
  const Folder folder;
  const Outcome shards =
      folder.run("PARALLEL_HOME=$PWD parallel -j3 " + random_sweep + " --out out --shard {}/3 ::: 1 2 3");
  EXPECT_EQ(shards.status, 0) << shards.err;
  const Outcome gathered = folder.run(random_sweep + " --out out");
  EXPECT_THAT(gathered.err, HasSubstr("60 of the rows were already in the folder"));
  EXPECT_EQ(gathered.out, folder.run(random_sweep).out);
  EXPECT_EQ(folder.run("lovasz-verify out/row-60.json").status, 0);
  EXPECT_EQ(folder.run(random_sweep + " --shard 0/3").status, 2);
}

TEST(Sweep, RedoesARowThatIsDamagedOrAboutAnotherFunction) {
  const Folder folder;
  const std::string whole = folder.run(random_sweep + " --out out").out;
  const Outcome again =
      folder.run("truncate -s 50 out/row-1.json; cp out/row-3.json out/row-2.json; " + random_sweep + " --out out");
  EXPECT_THAT(again.err, HasSubstr("58 of the rows"));
  EXPECT_EQ(again.out, whole);
}

TEST(Sweep, RedoesARowThatAnswersAnotherQuestion) {
  const Folder folder;
  folder.write("rows.txt", "0 1 1 1\n");
  const std::string sweep = "lovasz sweep calibrate rows.txt --order binary --link largest-gap --out out";
  const std::string table = folder.run(sweep).out;
  for (const char* other : {"calibrate --link sign", "calibrate --link largest-gap --epsilon 1/8", "certify", "reports",
                            "calibrate --link largest-gap --tight", "calibrate --link largest-gap --bound-only"}) {
    folder.run(fmt::format("lovasz {} zero-one -k 2 --certificate out/row-1.json", other));
    const Outcome again = folder.run(sweep);
    EXPECT_EQ(again.out, table) << other;
    EXPECT_THAT(again.err, HasSubstr("1 of the folder's files did not answer their rows")) << other;
  }
  EXPECT_EQ(folder.run("ls out/row-1.earlier-*.json | wc -l").out, "6\n");
}

TEST(Sweep, TakesNoBoundForAConstant) {
  const Folder folder;
  folder.write("rows.txt", "0 1 1 2\n0 1 1 1\n");
  const std::string sweep = "lovasz sweep calibrate rows.txt --order binary --link largest-gap --bound-only";
  EXPECT_THAT(folder.run(sweep).out, testing::AllOf(HasSubstr("at most 4"), HasSubstr("a bound that may be loose"),
                                                    testing::Not(HasSubstr("the worst"))));
  EXPECT_FALSE(
      nlohmann::json::parse(folder.run(sweep + " --json").out)["summary"]["links"][0].contains("worst_constant"));
}

TEST(Sweep, SaysNothingOfModularityWhereThereIsNoPolymatroid) {
  const Folder folder;
  folder.write("rows.txt", "0 -1 1 0\n");
  EXPECT_THAT(folder.run("lovasz sweep classify rows.txt --order binary --format csv").out,
              HasSubstr("1,2,refuted,no,,"));
}

TEST(Sweep, RefusesAFolderMadeForAnotherJob) {
  const Folder folder;
  folder.write("rows.txt", "0 1 1 1\n");
  const std::string sweep = "lovasz sweep calibrate rows.txt --order binary --link envelope";
  EXPECT_EQ(folder.run(sweep + " --out out").status, 0);
  EXPECT_THAT(folder.run(sweep + " --out out --epsilon 1/8").err, HasSubstr("another job"));
  EXPECT_THAT(folder.run(sweep + " --out .").err, HasSubstr("other files"));
  folder.write("rows.txt", "0 1 1 2\n");
  EXPECT_THAT(folder.run(sweep + " --out out").err, HasSubstr("another job"));
}

TEST(Sweep, EveryKindResumesAndShards) {
  const Folder folder;
  folder.write("list.json", R"*(["crammer-singer", "one-vs-all", {"loss": "abs(u[y] - 1)"}])*");
  folder.write("l.json", R"({"rules": [{"if": "max(u[1], u[2]) < -1/2", "report": "--"}, {"keep": "k"}]})");
  for (const char* kind :
       {"calibrate jaccard -k 2..3 --link sign,threshold:1/4,1/2 --worst", "calibrate random:3 -k 2 --link best",
        "calibrate random:3 -k 2 --link best --target binary",
        "calibrate random:3 -k 2 --link any --given dominant:3/5",
        "calibrate random:3 -k 2 --link l.json --target binary:dice",
        "calibrate jaccard -k 1..3 --link least-abstain --tight",
        "calibrate jaccard -k 2 --link envelope --epsilon 1/4,1/5,1/6 --bound-only",
        "calibrate --surrogate lee-lin-wahba -n 2..4 --link best", "calibrate list.json -n 3 --link argmax",
        "certify list.json -n 3 --target reject:1/2", "certify zero-one -k 1..3 --target reject:1/2",
        "regions list.json -n 2 --dist 1:1,2:3", "reports list.json -n 3", "reports jaccard -k 1..3 --list",
        "regions random:3 -k 2 --dist ++:1,-+:2", "classify dice -k 1..3", "design dice -k 1..3",
        "design --target reject:1/2 -n 2..4 --dimension 1"}) {
    const std::string sweep = fmt::format("lovasz sweep {} --json", kind);
    const std::string whole = folder.run(sweep).out;
    const std::size_t rows = nlohmann::json::parse(whole).at("rows").size();
    folder.run(fmt::format("rm -rf out; {0} --out out --shard 1/2; {0} --out out --shard 2/2", sweep));
    const Outcome gathered = folder.run(sweep + " --out out");
    EXPECT_THAT(gathered.err, HasSubstr(fmt::format("{} of the rows were already", rows))) << kind;
    EXPECT_EQ(gathered.out, whole) << kind;
  }
}

/// A sweep over sizes, with its surrogate and its target in files.
struct SweepOverSizes {
  SweepOverSizes() { folder.write("s.json", R"*({"loss": "sum(max(0, 1 - u[y] + u[j]) for j != y)"})*"); }

  void expect_refusal(const std::string& command) const {
    const std::string before = folder.run("cat out/*").out;
    const Outcome outcome = folder.run(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_THAT(outcome.err, HasSubstr("another job")) << command;
    EXPECT_EQ(folder.run("cat out/*").out, before) << command;
  }

  Folder folder;
  std::string of_surrogate = "lovasz sweep calibrate --surrogate s.json -n 2..3 --link argmax --out out";
  std::string of_hinge = "lovasz sweep calibrate jaccard -k 2..3 --link least-abstain --out out";
};

TEST(Sweep, ReplacesNothingWhenAnOptionOrAFileHasChanged) {
  const SweepOverSizes sizes;
  sizes.folder.run(sizes.of_hinge);
  sizes.expect_refusal(sizes.of_hinge + " --bound-only");
  sizes.folder.run("rm -r out; " + sizes.of_surrogate);
  sizes.expect_refusal("sed -i 's/1 -/2 -/' s.json; " + sizes.of_surrogate);

  sizes.folder.write("t.csv", "report,+,-\n+,0,1\n-,2,0\n");
  const std::string with_target = "lovasz sweep calibrate hamming -k 1 --target t.csv --link sign,any --out out";
  sizes.folder.run("rm -r out; " + with_target);
  sizes.expect_refusal("sed -i 's/2/3/' t.csv; " + with_target);
}

TEST(Sweep, OpensTheSavedFoldersOfEachVersion) {
  for (const char* version : {"v1", "v2"}) {
    const SweepOverSizes sizes;
    const auto restore = [&](const char* name) {
      sizes.folder.run(fmt::format("rm -rf out; cp -r $SOURCE/tests/cli/saved-sweeps/{}-{} out", name, version));
    };
    restore("hinge");
    sizes.expect_refusal(sizes.of_hinge + " --bound-only");
    EXPECT_THAT(sizes.folder.run(sizes.of_hinge).err, HasSubstr("2 of the rows were already")) << version;
    restore("surrogate");
    EXPECT_THAT(sizes.folder.run(sizes.of_surrogate).err, HasSubstr("2 of the rows were already")) << version;
    restore("surrogate");
    sizes.expect_refusal("sed -i 's/1 -/2 -/' s.json; " + sizes.of_surrogate);
  }
}

TEST(Sweep, KeepsTheRowsOfVersion1ThatHadTheHingeAsFormulas) {
  const Folder folder;
  const std::string sweep = "lovasz sweep calibrate jaccard -k 1..2 --target binary:dice --link sign";
  const Outcome again = folder.run("cp -r $SOURCE/tests/cli/saved-sweeps/target-v1 out; " + sweep + " --out out");
  EXPECT_EQ(again.out, folder.run(sweep).out);
  EXPECT_THAT(again.err, HasSubstr("2 of the rows were already"));
  EXPECT_EQ(folder.run("lovasz verify out/row-2.json --function jaccard --target binary:dice --link sign").status, 0);
}

TEST(Sweep, AtATimeLimitPrintsTheRowsThatItFinished) {
  // Ten million rows are past the time limit on any machine, and the first is within it.
  const std::string sweep = "lovasz sweep certify random:10000000 -k 4 --threads 1 --time-limit 2";
  const Outcome outcome = Folder().run(sweep + " --json");
  const auto answer = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(answer.at("rows").at(0).at("status"), "holds");
  EXPECT_THAT(answer.at("error").get<std::string>(),
              HasSubstr(fmt::format("with {} of the 10000000 rows finished", answer.at("rows").size())));
}

TEST(Sweep, OpensAFolderOfFormatVersion1) {
  const Outcome outcome =
      Folder().run("cp -r $SOURCE/tests/cli/sweep-v1 out; lovasz sweep certify random:2 -k 2 --seed 1 --out out");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("2 of the rows were already in the folder"));
}

}  // namespace
}  // namespace lovasz::reference
