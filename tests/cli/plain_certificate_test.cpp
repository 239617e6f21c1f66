// `--plain-certificate`, as far as it can be tested without Lean. scripts/test-against-lean has the kernel check what
// it writes.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <tuple>

#include "reference/run.hpp"

namespace lovasz {
namespace {

nlohmann::json plain_certificate_of(const std::string& words, int status, const std::string& before = "") {
  const reference::Folder folder;
  const std::string command = before + "lovasz " + words;
  const reference::Outcome outcome = folder.run(command + " --plain-certificate plain.json");
  EXPECT_EQ(outcome.status, status) << words << '\n' << outcome.err;
  EXPECT_EQ(outcome.out, folder.run(command).out) << words;
  return nlohmann::json::parse(folder.read("plain.json"));
}

TEST(PlainCertificate, UsesTheKernelsNamesForTheHinge) {
  const nlohmann::json plain = plain_certificate_of("calibrate jaccard -k 2 --link least-abstain", 0);
  EXPECT_EQ(plain.at("hinge"), "jaccard");
  EXPECT_EQ(plain.at("target"), "abstain");
  EXPECT_EQ(plain.at("link").dump(), R"(["least-abstain","1/4"])");
  EXPECT_EQ(plain.at("bound").at("constant"), "4");
}

TEST(PlainCertificate, NamesEachBuiltInLink) {
  for (const auto& [words, status, name] :
       {std::tuple{"jaccard -k 2 --link gap-near:1/2", 0, R"(["gap-near","1/4","1/2"])"},
        {"zero-one -k 3 --link threshold:1/2", 1, R"(["threshold","1/2"])"},
        {"jaccard -k 2 --link most-abstain --tight", 0, R"(["most-abstain","1/4"])"},
        {"jaccard -k 2 --link sign --target binary:dice", 1, R"(["sign"])"},
        {"--surrogate weston-watkins -n 3 --link argmax", 1, R"(["top",1])"}}) {
    EXPECT_EQ(plain_certificate_of(std::string("calibrate ") + words, status).at("link").dump(), name);
  }
}

TEST(PlainCertificate, HasAClaimForEachPartOfCertify) {
  const nlohmann::json plain = plain_certificate_of("certify jaccard -k 3", 0);
  std::string kinds;
  for (const nlohmann::json& claim : plain.at("claims")) kinds += claim.at("kind").get<std::string>() + ' ';
  EXPECT_EQ(kinds, "classify embedding reports regions calibrate calibrate calibrate calibrate ");
  EXPECT_EQ(plain["claims"][2].at("essential_count"), 12);
  EXPECT_EQ(plain["claims"][3].at("count"), 88);
}

TEST(PlainCertificate, ShowsThatSomeLinkIsCalibratedByGivingOne) {
  EXPECT_EQ(plain_certificate_of("calibrate hamming -k 2 --link any", 0).at("link").dump(), R"(["sign"])");
  EXPECT_TRUE(plain_certificate_of("calibrate jaccard -k 2 --link any", 1).contains("no_link"));
}

TEST(PlainCertificate, ReadsAPipeOnce) {
  const nlohmann::json plain =
      plain_certificate_of("calibrate - --link sign", 1, R"(echo '{"order": "binary", "values": [0, 2, 3, 4]}' | )");
  EXPECT_EQ(plain.at("hinge").at("+-").dump(), R"(["0","2","3","4"])");
  EXPECT_TRUE(plain.contains("counterexample"));
}

// A wrong condition would give a valid certificate of another claim, which the kernel cannot know.
TEST(PlainCertificate, StatesEachClauseOfTheCondition) {
  const nlohmann::json plain = plain_certificate_of(
      "calibrate --surrogate weston-watkins -n 3 --link argmax --given dominant:3/4 "
      "--given support:1,2 --given 'p[1] <= 4/5'",
      0);
  EXPECT_EQ(plain.at("given"), nlohmann::json::parse(R"([
      [["-1/5", "4/5", "4/5"], ["0", "0", "-1"], ["1/4", "-3/4", "-3/4"]],
      [["-1/5", "4/5", "4/5"], ["0", "0", "-1"], ["-3/4", "1/4", "-3/4"]]])"));
}

TEST(PlainCertificate, PutsTheHingesLabelsInThePrintedOrder) {
  const nlohmann::json plain =
      plain_certificate_of("calibrate jaccard -k 2 --link largest-gap --given positives:1 --given 'p[+-] >= 1/4'", 0);
  EXPECT_EQ(plain.at("given").dump(), R"([[["-1/4","3/4","-1/4","-1/4"],["-1","0","0","0"]]])");
}

TEST(PlainCertificate, RefusesWhatItCannotState) {
  const reference::Folder folder;
  for (const auto& [words, status, reason] :
       {std::tuple{"jaccard -k 7 --link sign", 3, "limit of 6 for a plain certificate"},
        {"jaccard -k 5 --link most-abstain --tight", 3, "limit of 4 for a plain certificate of this link"},
        {"--surrogate one-vs-all -n 11 --link argmax", 3, "limit of 10 for a plain certificate"}}) {
    const reference::Outcome outcome = folder.run(std::string("lovasz calibrate --plain-certificate p.json ") + words);
    EXPECT_EQ(outcome.status, status) << words;
    EXPECT_THAT(outcome.err, testing::HasSubstr(reason));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "p.json"));
  }
}

}  // namespace
}  // namespace lovasz
