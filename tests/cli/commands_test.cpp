// What every command promises: exit statuses, one JSON object, whole files, limits, and stopping when asked.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "reference/run.hpp"

namespace lovasz::reference {
namespace {

using ::testing::HasSubstr;

/// Its input never ends.
const std::string endless_job = "lovasz link sign --scores <(yes 2,-3) -o reports.csv";

TEST(Commands, ExitWithTheirVerdictAndPrintOneObject) {
  const std::vector<std::pair<std::string, int>> cases{{"certify jaccard -k 2", 0},
                                                       {"certify dice -k 3", 1},
                                                       {"classify dice -k 3", 1},
                                                       {"reports dice -k 3", 2},
                                                       {"calibrate jaccard -k 2 --link sign", 1},
                                                       {"calibrate hamming -k 2 --link any", 0},
                                                       {"calibrate hamming -k 2", 2},
                                                       {"calibrate hamming -k 2 --link any --tight", 2},
                                                       {"calibrate hamming -k 2 --link bep:1/2 --target binary", 2},
                                                       {"solve hamming -k 2", 2},
                                                       {"solve hamming --dist --:1,-+:2 --point -1,-1/2", 0},
                                                       {"solve hamming --dist ++:1 --point 1", 2},
                                                       {"regions hamming -k 2 --list", 0},
                                                       {"regions hamming -k 21", 3},
                                                       {"certify geometric:1/2 -k 21", 3},
                                                       {"reports hamming -k 2 -k 3", 2},
                                                       {"reports hamming -k 2 --threads 0", 2},
                                                       {"reports hamming -k 2 --time-limit 0", 2},
                                                       {"reports hamming -k 2 --no-such-option", 2},
                                                       {"solve hamming -k 2 --dist", 2},
                                                       {"no-such-command", 2},
                                                       {"", 2}};
  const Folder folder;
  for (const auto& [command, status] : cases) {
    SCOPED_TRACE(command);
    const Outcome as_json = folder.run("lovasz " + command + " --json");
    EXPECT_EQ(as_json.status, status);
    EXPECT_EQ(nlohmann::json::parse(as_json.out).contains("error"), status >= 2);
    const Outcome as_text = folder.run("lovasz " + command);
    EXPECT_EQ(as_text.status, status);
    EXPECT_EQ(as_text.out.empty(), !as_text.err.empty());
  }
}

TEST(Commands, ReadKInBaseTen) {
  EXPECT_EQ(nlohmann::json::parse(Folder().run("lovasz classify hamming -k 010 --json").out)["k"], 10);
}

TEST(Commands, NameSnapWhereAVerdictCouldBeNoise) {
  const Folder folder;
  folder.write("f.json", R"({"values": {"1": 0.1, "2": 0.2, "1,2": 0.30000000000000004}})");
  EXPECT_THAT(folder.run("lovasz classify f.json").err, HasSubstr("--snap"));
  EXPECT_THAT(folder.run("lovasz reports f.json").err, HasSubstr("--snap"));
  EXPECT_THAT(folder.run("lovasz classify f.json --snap 1e-9").err, testing::EndsWith("a number is 4e-17\n"));
}

TEST(Commands, DecideSignForAModularFamilyAtAnyK) {
  EXPECT_THAT(Folder().run("lovasz calibrate 'formula:2*fn+fp' -k 40 --link sign").out,
              HasSubstr("is calibrated for the binary loss, with sharp regret constant 1."));
}

TEST(Commands, KnowTheOtherNamesForOverlapLosses) {
  const Folder folder;
  for (const auto& [name, formula] :
       {std::pair("iou", "(fp+fn)/max(tp+fp+fn,1)"), std::pair("tversky:1,2", "(fp+2*fn)/max(tp+fp+2*fn,1)"),
        std::pair("symmetric-jaccard", "((fp+fn)/max(tp+fp+fn,1) + (fp+fn)/max(k-tp,1))/2")}) {
    folder.run(fmt::format("lovasz classify {} -k 4 --certificate proof.json", name));
    EXPECT_EQ(folder.run(fmt::format("lovasz verify proof.json --function 'formula:{}'", formula)).status, 0) << name;
    EXPECT_EQ(folder.run(fmt::format("lovasz-verify proof.json --function {}", name)).status, 0) << name;
  }
}

TEST(Commands, QuoteNamesAndDropWhatATerminalWouldObey) {
  const Folder folder;
  folder.write("f.json", R"({"elements": ["is calibrated.\u009b\u202e\n"], "order": "binary", "values": [0, 1]})");
  EXPECT_THAT(folder.run("lovasz classify f.json").out,
              testing::ContainsRegex("in order: \"is calibrated\\. *\"\\.\n"));
}

TEST(Commands, SayInTheHeadlineThatARefutationNeedsATie) {
  const Folder folder;
  folder.write("thin.json",
               R"({"rules": [{"if": ["m[1] = m[2]"], "keep": 1}, {"if": ["m[2] > 1/2"], "keep": 2}, {"keep": 0}]})");
  const std::string qualified = "is not calibrated for the abstain loss, for one way of breaking ties.";
  EXPECT_THAT(folder.run("lovasz calibrate zero-one -k 2 --link thin.json --certificate proof.json").out,
              HasSubstr(qualified));
  EXPECT_THAT(folder.run("lovasz-verify proof.json").out, HasSubstr(qualified));
}

TEST(Certificates, OfEachCommandAreValidForBothVerifiersAndOnlyForTheirFunction) {
  const Folder folder;
  for (const std::string command :
       {"certify", "classify", "reports --list", "solve --dist uniform", "regions --list", "calibrate --link sign",
        "calibrate --link any", "calibrate --link most-abstain --tight"}) {
    SCOPED_TRACE(command);
    EXPECT_LE(folder.run("rm -f proof.json; lovasz " + command + " jaccard -k 2 --certificate proof.json").status, 1);
    const Outcome alone = folder.run("lovasz-verify proof.json --function jaccard --json");
    EXPECT_EQ(alone.status, 0);
    EXPECT_EQ(nlohmann::json::parse(folder.run("lovasz verify proof.json --function jaccard --json").out),
              nlohmann::json::parse(alone.out));
  }
  EXPECT_EQ(folder.run("lovasz verify proof.json --function 'formula:1-tp/(tp+fp+fn)'").status, 0);
  EXPECT_EQ(folder.run("lovasz verify proof.json --function hamming").status, 1);
  EXPECT_EQ(folder.run("lovasz verify proof.json --function jaccard -k 3").status, 1);
  EXPECT_EQ(folder.run("head -c 200 proof.json | lovasz verify -").status, 1);
  EXPECT_EQ(folder.run("lovasz verify missing.json").status, 2);
}

TEST(Files, AnOutputNeverTakesThePlaceOfAnInput) {
  const Folder folder;
  const std::string function = R"({"order": "binary", "values": [0, 1]})";
  folder.write("f.json", function);
  EXPECT_EQ(folder.run("lovasz classify f.json --certificate ./f.json").status, 2);
  EXPECT_EQ(folder.read("f.json"), function);
  EXPECT_THAT(folder.run("lovasz classify f.json --certificate missing/proof.json").err,
              HasSubstr("missing/proof.json"));
}

TEST(Files, AFailedWriteLosesNoEarlierFile) {
  const Folder folder;
  folder.write("proof.json", "earlier");
  // A cap on the size of files fails a write just as a full disk does.
  EXPECT_EQ(folder.run("ulimit -f 1; lovasz certify jaccard -k 3 --certificate proof.json").status, 2);
  EXPECT_EQ(folder.read("proof.json"), "earlier");
  EXPECT_EQ(folder.run("ls -A").out, "proof.json\n");
  EXPECT_EQ(folder.run("lovasz certify jaccard -k 3 >/dev/full").status, 2);
  EXPECT_EQ(folder.run("lovasz regions geometric:1/2 -k 4 --list | true; exit ${PIPESTATUS[0]}").status, 2);
}

TEST(Stopping, AtTheTimeLimitIsUndecidedAndLeavesNoFile) {
  const Folder folder;
  const Outcome outcome = folder.run(endless_job + " --time-limit 0.2 --json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(nlohmann::json::parse(outcome.out)["error"].get<std::string>(), HasSubstr("time limit"));
  EXPECT_EQ(folder.run("ls -A").out, "");
}

TEST(Stopping, AtTheTimeLimitCertifyPrintsWhatItFinished) {
  const Folder folder;
  const Outcome outcome = folder.run("lovasz certify hamming -k 2 --time-limit 1e-9 --json --certificate proof.json");
  const nlohmann::json fields = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(fields["function"]["polymatroid"], true);
  EXPECT_THAT(fields["regions"]["undecided"].get<std::string>(), HasSubstr("time limit"));
  EXPECT_EQ(folder.run("lovasz-verify proof.json").status, 0);
}

TEST(Commands, EchoAFormula) {
  EXPECT_THAT(Folder().run("lovasz classify 'formula:2*fn + fp' -k 2").out, HasSubstr("2*fn + fp"));
}

TEST(Stopping, ByCtrlCLeavesNoFile) {
  const Folder folder;
  EXPECT_EQ(folder.run("timeout --preserve-status --signal=INT 1 " + endless_job).status, 130);
  EXPECT_EQ(folder.run("ls -A").out, "");
}

TEST(Progress, ShowsOnATerminalOnly) {
  const Folder folder;
  EXPECT_THAT(folder.run("SHELL=bash script -qec '" + endless_job + " --time-limit 1.5' /dev/null").out,
              HasSubstr("\r\033[K1 s"));
  EXPECT_EQ(folder.run(endless_job + " --time-limit 1.2").err,
            "lovasz: undecided: the time limit of 1.2 s was reached\n");
}

TEST(Limits, AreRefusedAsUndecidedWithTheLimitNamed) {
#ifdef LOVASZ_SANITIZED
  const std::string cap;  // A sanitizer reserves terabytes of addresses.
#else
  const std::string cap = "ulimit -v 2000000; ";
#endif
  const char* const without_symmetry =
      "regions jaccard --dist "
      "++++++++--------:1,++++----++++----:1,++--++--++--++--:1,+-+-+-+-+-+-+-+-:1,---------------+:1";
  for (const std::string command :
       {"classify hamming -k 2001", "classify jaccard -k 129", "certify jaccard -k 1000000", "reports jaccard -k 31",
        "reports hamming -k 40 --list", "regions jaccard -k 21", without_symmetry, "regions hamming -k 9 --list",
        "regions geometric:1/2 -k 8 --list", "solve hamming -k 21 --dist uniform",
        "calibrate jaccard -k 8 --link sign --tight", "calibrate jaccard -k 11 --link any",
        "calibrate zero-one -k 30 --link bep:1/2", "sweep reports random:10000001 -k 2",
        "sweep reports random:1 -k 21"}) {
    const Outcome outcome = Folder().run(fmt::format("{}lovasz {} --threads 2", cap, command));
    EXPECT_EQ(outcome.status, 3) << command;
    EXPECT_THAT(outcome.err, HasSubstr("limit")) << command;
  }
}

TEST(Threads, DoNotChangeAByteOfTheOutputOrTheCertificate) {
  const Folder folder;
  folder.write(
      "rules.json",
      R"({"rules": [{"if": ["u[1] >= 2"], "report": "0000"}, {"if": ["m[k] > 1/2"], "keep": "k"}, {"keep": 0}]})");
  for (const std::string command :
       {"certify jaccard -k 6", "certify geometric:1/2 -k 7", "reports jaccard -k 9", "regions jaccard -k 4 --list",
        "calibrate zero-one -k 5 --link largest-gap", "calibrate jaccard -k 4 --link least-abstain --tight",
        "calibrate zero-one -k 4 --link rules.json", "calibrate jaccard -k 4 --link any",
        "solve jaccard --dist ++-+--++-+-+-+-:2,--+++-+-+--++--:3,+++++-------+-+:1", "paper -k 3"}) {
    const Outcome one = folder.run("lovasz " + command + " --json --threads 1 --certificate one.json");
    const Outcome four = folder.run("lovasz " + command + " --json --threads 4 --certificate four.json");
    EXPECT_LE(one.status, 1) << command;
    EXPECT_EQ(four.status, one.status) << command << four.err;
    EXPECT_TRUE(one.out == four.out && folder.read("one.json") == folder.read("four.json")) << command;
  }
}

TEST(Threads, DoNotChangeASweepOrAScore) {
  const Folder folder;
  for (const std::string command : {"sweep certify random:24 -k 4 --out rows-$RANDOM$RANDOM",
                                    "score jaccard --scores scores.csv --labels labels.csv"}) {
    folder.run("seq -f '-0.%g,1.5' 3000 >scores.csv; yes 1,1 | head -n 3000 | sed '1~3s/1$/0/' >labels.csv");
    const Outcome four = folder.run("lovasz " + command + " --json --threads 4");
    EXPECT_EQ(four.status, 0) << four.err;
    EXPECT_TRUE(four.out == folder.run("lovasz " + command + " --json --threads 1").out) << command;
  }
}

}  // namespace
}  // namespace lovasz::reference
