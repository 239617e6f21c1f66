// The `paper` claim: the certificates in proofs/certificates, edits of them, and its rules one at a time.
#include "paper/paper.hpp"

#include "support.hpp"

namespace lovasz::checker::tests {
namespace {

Json companion(const std::string& name) {
  std::ifstream in(LOVASZ_SOURCE_DIR "/proofs/certificates/" + name + ".json");
  return read(in);
}

Json paper_claim(const std::string& fields) {
  return parsed("{'format': 'lovasz-certificate', 'version': 1, 'claims': [{'kind': 'paper', " + fields + "}]}");
}

Json lemma_13_at_two() {
  return paper_claim("'k': 2, 'results': {'Lemma 13': {'proofs': [{}, {'mean': {'1;2|': '1/2'}}]}}");
}

std::vector<std::string> refuted_in(const Json& whole) {
  std::vector<std::string> names;
  const Json found = finding(whole);
  for (const Json& result : found.at("results")) {
    if (result.at("holds") == false) names.push_back(result.at("name"));
  }
  return names;
}

TEST(PaperClaim, TheCompanionProvesEveryResultForThreeElements) {
  const Json found = finding(companion("paper"));
  expect_fields(found, "{'k': 3, 'left_out': [], 'assumes': ['monotonicity', 'submodularity']}");
  EXPECT_EQ(found.at("results").size(), 17U);
  EXPECT_THAT(refuted_in(companion("paper")), testing::IsEmpty());
  EXPECT_THAT(describe(check(companion("paper"))), HasSubstr("assuming monotonicity, submodularity: 17 proved."));
}

TEST(PaperClaim, SaysWhichResultsAreNotAboutAFamily) {
  const Json whole = edited(companion("paper"), {{"/function", "{'k': 2, 'name': 'jaccard'}"}});
  const Json found = finding(whole);
  std::map<std::string, bool> applies;
  for (const Json& result : found.at("results")) applies[result.at("name")] = result.at("applies");
  EXPECT_FALSE(applies.at("Theorem 15"));
  EXPECT_TRUE(applies.at("Theorem 11"));
  EXPECT_THAT(describe(check(whole)), HasSubstr("holds: not for this f, which depends on the label"));
}

TEST(PaperClaim, TheCompanionRefutesEachWeakening) {
  using testing::ElementsAre;
  EXPECT_THAT(refuted_in(companion("lemma-7-without-monotonicity")), ElementsAre("Lemma 7"));
  EXPECT_THAT(refuted_in(companion("lemma-13-without-submodularity")), ElementsAre("Lemma 13"));
  EXPECT_THAT(refuted_in(companion("lemma-21-past-its-epsilon")), ElementsAre("Lemma 21"));
}

TEST(PaperClaim, NoMultiplierCanBeChanged) {
  // Each result is tried with no more than it uses, and at k ≤ 2, to keep this quick.
  const Json whole = companion("paper");
  const Json found = finding(whole);
  std::map<std::string, Json> needed;
  int changed = 0;
  for (const Json& result : found.at("results")) {
    const std::string name = result.at("name");
    Json& entries = needed[name] = {{name, whole["claims"][0]["results"][name]}};
    entries[name]["proofs"].erase(2);
    for (const Json& used : result.at("uses")) entries.update(needed.at(used));
    Json part = paper_claim("'k': 2");
    Json& proofs = (part["claims"][0]["results"] = entries)[name]["proofs"];
    for (Json& goals : proofs) {
      for (Json& combination : goals) {
        for (Json& multiplier : combination) {
          const Json kept = std::exchange(multiplier, "1000/999");
          EXPECT_THAT(outcome(part), HasSubstr("does not add up")) << name;
          multiplier = kept;
          ++changed;
        }
      }
    }
    EXPECT_EQ(outcome(part), "accepted");
  }
  EXPECT_GT(changed, 100);
}

TEST(PaperClaim, Combinations) {
  const std::string mean = "results/Lemma 13/proofs/1/mean";
  expect_table(lemma_13_at_two(),
               {
                   {{}, "accepted"},
                   {{{mean + "/1;2|", "'1'"}}, "does not add up"},
                   {{{mean + "/1;2|", "'-1/2'"}}, "must be positive"},
                   {{{mean, "{}"}}, "does not add up"},
                   {{{mean, ""}}, "does not add up"},
                   {{{mean + "/1;3|", "'1'"}}, "is not one of its premises"},
                   {{{mean + "/1|2", "'1'"}}, "is not one of its premises"},
                   {{{"without", "['monotonicity']"}}, "accepted"},
                   {{{"without", "['submodularity']"}}, "is not one of its premises"},
                   {{{"without", "['sense']"}}, "is not one of"},
                   {{{"k", "3"}}, "expected 3 entries"},
                   {{{"k", "0"}}, "expected an integer"},
                   {{{"k", "11"}}, "limit of k = 10"},
                   {{{"results", "{}"}}, "it has no results"},
                   {{{"results/Lemma 2", "{}"}}, "a result that the paper does not have"},
                   {{{"results/Lemma 14", "{'proofs': [{}, {}]}"}}, "uses Lemma 1, which is not proved"},
                   {{{"/function", "{'k': 2, 'name': 'zero-one'}"}}, "accepted"},
                   {{{"/function", "{'k': 3, 'name': 'zero-one'}"}}, "f has more than 2 elements"},
                   {{{"/function", "{'k': 2, 'name': 'dice'}"}}, "f is not a polymatroid"},
               });
}

TEST(PaperClaim, EqualityNeedsEverySubmodularInequality) {
  // This adds up to 2·mean(f) − f(N) as well, but leaves out 1;2|3, 1;3| and others.
  const Json whole = edited(lemma_13_at_two(), {{"k", "3"}, {"results/Lemma 13/proofs/2", "{}"}});
  const auto with = [&](const std::string& mean) {
    return outcome(edited(whole, {{"results/Lemma 13/proofs/2/mean", mean}}));
  };
  EXPECT_THAT(with("{'1;2|': '1/2', '1;3|2': '1/2', '2;3|1': '1/4', '2;3|': '1/4'}"),
              HasSubstr("every submodular inequality"));
  EXPECT_EQ(with("{'1;2|': '1/4', '1;3|': '1/4', '2;3|': '1/4', '1;2|3': '1/4', '1;3|2': '1/4', '2;3|1': '1/4'}"),
            "accepted");
}

TEST(PaperClaim, EpsilonAndStrictness) {
  expect_table(companion("paper"), {
                                       {{{"results/Lemma 21/proofs/0/all narrow", "{}"}}, "it is strict"},
                                       {{{"epsilon", "'1/6'"}}, "accepted"},
                                       {{{"epsilon", "'1001/6000'"}}, "does not add up"},
                                       {{{"epsilon", "'0'"}}, "must be positive"},
                                       {{{"without", "['monotonicity']"}}, "is not one of its premises"},
                                   });
}

TEST(PaperClaim, RefutationsOfClipping) {
  const std::string at = "results/Lemma 7/refutation/";
  expect_table(
      companion("lemma-7-without-monotonicity"),
      {
          {{{at + "point", "['-1']"}}, "no counterexample"},
          {{{at + "function", "{'k': 1, 'values': ['0', '1']}"}}, "no counterexample"},
          {{{at + "function", "{'k': 1, 'values': ['2', '1']}"}}, "not 0 at the empty set"},
          {{{at + "function", "{'k': 1, 'by_label': {'+': ['0', '-1'], '-': ['0', '1']}}"}},
           "the same for every label"},
          {{{"without", "[]"}}, "breaks the axiom 1|"},
          {{{at + "function", "{'k': 11, 'name': 'hamming'}"}}, "limit of k = 10"},
          {{{at + "function", "{'k': 4, 'weights': ['-1', '0', '0', '0']}"}, {at + "point", "['-2', '0', '0', '0']"}},
           "more than 3 elements"},
          {{{"results/Lemma 8", "{'proofs': [{}, {}, {}]}"}, {"results/Proposition 10", "{'proofs': [{}, {}, {}]}"}},
           "uses Lemma 7, which is not proved"},
          {{{"results/Lemma 8", "{'refutation': {}}"}}, "\"proofs\" is missing"},
      });
}

TEST(PaperClaim, RefutationsOfTheMeanAndTheEnvelope) {
  const std::string supermodular = "{'refutation': {'function': {'k': 2, 'by_size': ['0', '1', '3']}}}";
  const std::string modular = "{'refutation': {'function': {'k': 2, 'name': 'hamming'}}}";
  expect_table(companion("lemma-13-without-submodularity"),
               {
                   {{{"results/Lemma 12", supermodular}, {"results/Lemma 13", supermodular}}, "accepted"},
                   {{{"results/Lemma 12", modular}}, "no counterexample"},
                   {{{"results/Lemma 13", modular}}, "no counterexample"},
                   {{{"without", ""}}, "breaks the axiom 1;2|"},
               });
  const std::string point = "results/Lemma 21/refutation/point";
  expect_table(companion("lemma-21-past-its-epsilon"), {
                                                           {{{"epsilon", "'1/6'"}}, "no counterexample"},
                                                           {{{"epsilon", ""}}, "no counterexample"},
                                                           {{{point, "['-5/6', '1/6', '1/2']"}}, "accepted"},
                                                           {{{point, "['0', '1/2', '1']"}}, "no counterexample"},
                                                           {{{"results/Proposition 20", ""}}, "is not proved"},
                                                       });
}

TEST(PaperClaim, Counterexamples) {
  const std::string modular = "{'k': 2, 'name': 'hamming'}";
  const std::string unclipped = "results/Misprint in Proposition 20/counterexample/";
  expect_table(companion("paper"),
               {
                   {{{"results/Threshold link/counterexample/function", modular}}, "no counterexample"},
                   {{{"results/Threshold link/counterexample", ""}}, "is missing"},
                   {{{"results/Misprint in Theorem 15/counterexample/function", modular}}, "no counterexample"},
                   {{{unclipped + "point", "['2', '2']"}}, "no counterexample"},
                   {{{unclipped + "point", "['3', '1/2']"}}, "no counterexample"},
                   {{{unclipped + "epsilon", "'1/3'"}}, "above 1/(2k)"},
               });
}

TEST(PaperClaim, AFamilyGetsNumbersOnlyWhereTheResultIsTrueOfIt) {
  const Json found = finding(edited(companion("paper"), {{"/function", "{'k': 3, 'name': 'jaccard'}"}}));
  std::vector<std::string> shown;
  for (const Json& result : found.at("results")) {
    if (result.contains("numbers")) shown.push_back(result.at("name"));
  }
  EXPECT_THAT(shown, testing::ElementsAre("Lemma 7", "Lemma 8", "Proposition 10", "Theorem 11", "Theorem 23"));
}

// No certificate can make a true identity fail, so these rules are given false steps directly.
TEST(PaperClaim, RulesThatNeedNoWitness) {
  const paper::Hypotheses hypotheses;
  paper::Premises axioms = paper::axioms(2, hypotheses);
  const Json none = Json::object();
  paper::Tally tally;
  const paper::Proof proof{2, hypotheses, axioms, none, tally};
  const auto refusal = [](const std::function<void()>& step) { return outcome(step); };
  const Signs y = {1, 1};

  EXPECT_EQ(refusal([&] { proof.identity(paper::hinge({1, {-1, 0}}, y), paper::abstain({-1, 0}, y)); }), "accepted");
  EXPECT_THAT(refusal([&] {
                proof.identity(paper::hinge({1, {-1, 0}}, y), paper::abstain({0, -1}, y));
              }),
              HasSubstr("differ"));
  EXPECT_EQ(refusal([&] { proof.linear({{1, {0, 0}}, {1, {1, 0}}, {1, {1, 1}}}, y); }), "accepted");
  EXPECT_THAT(refusal([&] { proof.linear({{1, {0, 0}}, {1, {1, 0}}, {1, {0, 1}}}, y); }), HasSubstr("bends"));
  EXPECT_THAT(refusal([&] { proof.linear({{1, {0, 0}}, {1, {2, 0}}}, y); }), HasSubstr("bends"));
  EXPECT_EQ(refusal([&] { paper::require_relabelling(axioms, 2); }), "accepted");
  axioms.erase("1|2");
  EXPECT_THAT(refusal([&] { paper::require_relabelling(axioms, 2); }), HasSubstr("changes the axioms"));
}

}  // namespace
}  // namespace lovasz::checker::tests
