// Classification against the definitions, on polymatroids and on near misses.
#include "prove/fields.hpp"

namespace lovasz {
namespace {

using namespace reference;

/// One value moved, in whichever form f has.
SetFunction nudged(const SetFunction& f) {
  const int k = f.k();
  const Subset y = draw(0, first(k));
  const Subset set = draw(0, first(k));
  const Rational change = ratio(draw(-2, 2), 2);
  const auto same = [&](Subset errors, Subset label) {
    const Counts a = counts_of(errors, label);
    const Counts b = counts_of(set, y);
    if (f.exchangeable()) return f.plain() ? size(errors) == size(set) : a.fp == b.fp && a.fn == b.fn && a.tp == b.tp;
    return errors == set && (f.plain() || label == y);
  };
  std::vector<std::vector<Rational>> values(single(k));
  for (Subset label = 0; label < single(k); ++label) {
    for (Subset errors = 0; errors < single(k); ++errors)
      values[label].emplace_back(f(errors, label) + (same(errors, label) ? change : 0));
  }
  return SetFunction::by_label(values);
}

TEST(Classify, AgreesWithTheDefinitions) {
  for_random_cases(300, [] {
    const SetFunction f = draw(0, 2) == 0 ? random_function(draw(1, 3)) : nudged(random_function(draw(1, 3)));
    const Answer answer = classify(f);
    EXPECT_EQ(answer.fields["polymatroid"], is_polymatroid(f));
    EXPECT_EQ(answer.fields["modular"], is_modular(f));
    EXPECT_EQ(answer.status, is_polymatroid(f) ? Status::holds : Status::refuted);
  });
}

TEST(Classify, JaccardIsAPolymatroidAndDiceIsNot) {
  EXPECT_EQ(classify(jaccard(20)).fields["polymatroid"], true);
  EXPECT_EQ(classify(dice(3)).fields["violation"]["condition"], "submodular");
  EXPECT_EQ(classify(SetFunction::weighted({1, -1})).fields["violation"]["condition"], "increasing");
  EXPECT_THROW(reports(dice(3)), BadInput);
  EXPECT_NO_THROW(require_polymatroid(jaccard(10'000)));
  EXPECT_THROW(require_polymatroid(dice(10'000)), BadInput);
  EXPECT_THROW(require_polymatroid(geometric(3000, -1)), BadInput);
}

TEST(Classify, SaysWhenTheVerdictCouldBeNoise) {
  const auto with_top = [](const char* top) {
    return classify(SetFunction::table({0, 1, 2, parse_number(top)})).fields;
  };
  EXPECT_TRUE(with_top("3.0000000001").contains("note"));
  EXPECT_TRUE(with_top("2.9999999999").contains("note"));
  EXPECT_FALSE(with_top("2.99").contains("note"));
  EXPECT_FALSE(classify(geometric(40, ratio(1, 2))).fields.contains("note"));
}

TEST(Certify, ProvesTheRestWhenAPartIsPastItsLimit) {
  const Answer answer = certify(jaccard(31));
  EXPECT_EQ(answer.status, Status::undecided);
  EXPECT_TRUE(answer.fields["regions"].contains("undecided"));
  EXPECT_TRUE(answer.fields["reports"].contains("undecided"));
  EXPECT_EQ(answer.fields["embedding"]["holds"], true);
  EXPECT_EQ(answer.fields["links"][0]["regret"]["lower"], "62");
  EXPECT_EQ(answer.fields["links"][2]["calibrated"], false);
}

TEST(Certify, HoldsForEveryPolymatroid) {
  for_random_cases(60, [] { EXPECT_EQ(certify(random_function(draw(1, 5))).status, Status::holds); });
}

}  // namespace
}  // namespace lovasz
