// The link largest-share, conditions on p, the worst regret and the best link, against linear programs over p itself.
#include <algorithm>

#include "lovasz/io/read/condition.hpp"
#include "lovasz/polyhedra/linear_program.hpp"
#include "lovasz/problem/hinge_matrices.hpp"
#include "prove/replay.hpp"

namespace lovasz {
namespace {

using namespace reference;

/// A condition as its text, and as cases of inequalities g·p ≥ 0 over `all_labels`.
struct SlowCondition {
  std::vector<std::string> texts;
  std::vector<std::vector<Score>> cases = {{}};

  void add(std::string text, const std::vector<std::vector<Score>>& alternatives) {
    texts.push_back(std::move(text));
    std::vector<std::vector<Score>> both;
    for (const auto& old : cases) {
      for (const auto& more : alternatives) std::ranges::copy(more, std::back_inserter(both.emplace_back(old)));
    }
    cases = std::move(both);
  }
};

Score at_each_label(int k, const std::function<Rational(const Label&)>& value) {
  Score values;
  for (const Label& y : all_labels(k)) values.push_back(value(y));
  return values;
}

/// It always admits the certain label with no plus sign.
SlowCondition random_condition(int k) {
  SlowCondition c;
  const Label none(k, -1);
  if (draw(0, 1) == 0) {
    const Rational t = ratio(draw(1, 6), 6);
    std::vector<std::vector<Score>> each;
    for (const Label& d : all_labels(k))
      each.push_back({at_each_label(k, [&](const Label& y) { return Rational((y == d ? 1 : 0) - t); })});
    c.add(fmt::format("dominant:{}", t), each);
  }
  if (draw(0, 3) == 0)
    c.add("positives:1", {{at_each_label(k, [](const Label& y) { return y.count(1) > 1 ? -1 : 0; })}});
  const Label a = random_label(k);
  const Label b = random_label(k);
  if (draw(0, 4) == 0) {
    c.add(fmt::format("support:{},{},{}", none.text(), a.text(), b.text()),
          {{at_each_label(k, [&](const Label& y) { return y == none || y == a || y == b ? 0 : -1; })}});
  } else if (a != none && draw(0, 1) == 0) {
    const auto g = [&](const Label& y) { return Rational(ratio(1, 5) - (y == a ? 1 : 0) + ratio(y == b ? 1 : 0, 2)); };
    c.add(fmt::format("p[{}] - p[{}]/2 <= 0.2", a.text(), b.text()), {{at_each_label(k, g)}});
  }
  return c;
}

/// The most by which a rival beats r, over weights q in one case whose hinge regret at u is at most 1; or, if
/// `at_optimum`, over distributions at which u is optimal. Nothing if there is no most.
std::optional<Rational> largest_lead(const SetFunction& f, const Score& u, const Report& r, OwnLoss target,
                                     const SlowCondition& given, bool at_optimum) {
  const auto add_row = [](LinearProgram& program, Score row, int bound) {
    row.emplace_back(bound);
    program.rows.push_back(scale(row).numerators);
    program.bounds.push_back(program.rows.back().back());
    program.rows.back().pop_back();
  };
  Rational largest;
  for (const std::vector<Score>& inequalities : given.cases) {
    LinearProgram program;
    for (const Report& w : all_reports(f.k())) {
      const auto excess = [&](const Label& y) { return Rational(hinge(f, u, y) - loss(f, OwnLoss::abstain, w, y)); };
      add_row(program, at_each_label(f.k(), excess), at_optimum ? 0 : 1);
    }
    if (at_optimum) add_row(program, Score(single(f.k()), 1), 1);
    for (Score g : inequalities) {
      for (Rational& x : g) x = -x;
      add_row(program, g, 0);
    }
    for (const Report& rival : reports_of(target, f.k())) {
      const Scaled lead = scale(at_each_label(
          f.k(), [&](const Label& y) { return Rational(loss(f, target, r, y) - loss(f, target, rival, y)); }));
      program.objective = lead.numerators;
      const LinearSolution solution = solve(program);
      if (solution.status != LinearSolution::Status::optimal) return std::nullopt;
      Rational value;
      for (std::size_t y = 0; y < solution.primal.size(); ++y)
        value += lead[y] * ratio(solution.primal[y], solution.denominator);
      largest = std::max(largest, value);
    }
  }
  return largest;
}

bool completes(const Label& r, const Report& v) {
  for (int i = 0; i < v.k(); ++i) {
    if (v[i] * r[i] < 0) return false;
  }
  return true;
}

Link link_named(const std::string& name, int k) { return Link::named(name, k).value(); }

TEST(Conditions, TheSignLinkAgreesWithProgramsOverP) {
  for_random_cases(30, [] {
    const int k = draw(1, 2);
    const SetFunction f = random_function(k);
    const SlowCondition given = random_condition(k);
    const OwnLoss target = draw(0, 3) == 0 ? OwnLoss::abstain : OwnLoss::binary;
    std::optional<Rational> constant = 0;
    Rational worst;
    for (const Report& v : all_reports(k)) {
      for (const Label& r : all_labels(k)) {
        if (!completes(r, v)) continue;
        const std::optional<Rational> own = largest_lead(f, embed(v), r, target, given, false);
        constant = own && constant ? std::max(own, constant) : std::nullopt;
        if (!own) worst = std::max(worst, largest_lead(f, embed(v), r, target, given, true).value());
      }
    }
    const Json fields =
        calibrate(f, link_named("sign", k),
                  {.target = target, .worst = true, .given = read_condition(given.texts, label_names(k))})
            .fields;
    EXPECT_EQ(number_in(fields.at("worst_regret")), worst) << fields;
    ASSERT_EQ(fields["calibrated"], constant.has_value()) << fields;
    EXPECT_TRUE(!constant || number_in(fields["regret"].at("lower")) == *constant) << fields;
  });
}

TEST(Conditions, AnyLinkAgreesWithProgramsOverP) {
  for_random_cases(20, [] {
    const SetFunction f = random_function(2);
    const SlowCondition given = random_condition(2);
    const bool expected = std::ranges::all_of(all_reports(2), [&](const Report& v) {
      return std::ranges::any_of(all_labels(2), [&](const Label& r) {
        return largest_lead(f, embed(v), r, OwnLoss::binary, given, false).has_value();
      });
    });
    EXPECT_EQ(any_link(f, {.given = read_condition(given.texts, label_names(2))}).fields["calibrated"], expected);
  });
}

/// Strict clauses on top of weak ones, with each strict inequality g·p > 0 written as g·p ≥ margin.
std::function<SlowCondition(const Rational& margin)> random_strict_condition(int k) {
  const SlowCondition weak = draw(0, 1) == 0 ? random_condition(k) : SlowCondition();
  const Rational t = ratio(draw(2, 4), 6);
  const Label a = random_label(k);
  const int kinds = draw(1, 7);
  return [=](const Rational& margin) {
    const auto above = [&](const Label& d, const Rational& least) {
      return at_each_label(k, [&](const Label& y) { return Rational((y == d ? 1 : 0) - least - margin); });
    };
    SlowCondition c = weak;
    std::vector<std::vector<Score>> dominant;
    std::vector<Score> positive;
    for (const Label& d : all_labels(k)) {
      dominant.push_back({above(d, t)});
      positive.push_back(above(d, 0));
    }
    if (kinds % 2 == 1) c.add(fmt::format("dominant:>{}", t), dominant);
    if (kinds / 2 % 2 == 1) c.add("full-support", {positive});
    if (kinds / 4 == 1) c.add(fmt::format("p[{}] > 1/2", a.text()), {{above(a, ratio(1, 2))}});
    return c;
  };
}

bool has_distribution(const std::vector<Score>& inequalities, int k) {
  LinearProgram program;
  program.objective.assign(single(k), 1);
  for (const Score& g : inequalities) {
    for (Integer& x : program.rows.emplace_back(scale(g).numerators)) x = -x;
    program.bounds.emplace_back(0);
  }
  return solve(program).status != LinearSolution::Status::optimal;
}

// These problems are small enough that a margin of 10^-99 is as good as any smaller one.
TEST(StrictConditions, AgreeWithProgramsOverPThatKeepAMargin) {
  for_random_cases(40, [] {
    const int k = draw(1, 2);
    const SetFunction f = random_function(k);
    const auto with_margin = random_strict_condition(k);
    const SlowCondition inside = with_margin(parse_number("1e-99"));
    SlowCondition closure = with_margin(0);
    for (std::size_t i = inside.cases.size(); i-- > 0;) {
      if (!has_distribution(inside.cases[i], k)) closure.cases.erase(closure.cases.begin() + static_cast<long>(i));
    }
    const CalibrationOptions options{.given = read_condition(inside.texts, label_names(k))};
    if (closure.cases.empty()) {
      EXPECT_THROW(calibrate(f, link_named("sign", k), options), BadInput);
      return;
    }
    bool calibrated = true;
    bool some_link = true;
    std::optional<Rational> constant = 0;
    for (const Report& v : all_reports(k)) {
      bool has_report = false;
      for (const Label& r : all_labels(k)) {
        const bool is_right = largest_lead(f, embed(v), r, OwnLoss::binary, inside, false).has_value();
        has_report = has_report || is_right;
        if (!completes(r, v)) continue;
        calibrated = calibrated && is_right;
        const std::optional<Rational> own = largest_lead(f, embed(v), r, OwnLoss::binary, closure, false);
        constant = own && constant ? std::max(own, constant) : std::nullopt;
      }
      some_link = some_link && has_report;
    }
    const Json fields = calibrate(f, link_named("sign", k), options).fields;
    ASSERT_EQ(fields["calibrated"], calibrated) << fields;
    ASSERT_EQ(fields.contains("regret"), constant.has_value()) << fields;
    EXPECT_TRUE(!constant || number_in(fields["regret"].at("lower")) == *constant) << fields;
    EXPECT_EQ(any_link(f, options).fields["calibrated"], some_link);
  });
}

TEST(StrictConditions, TheBestLinkIsThatOfTheEdgeIfItHasOne) {
  const auto best = [](const char* condition) {
    return best_link(jaccard(2), {.target = Target::binary, .given = read_condition({condition}, label_names(2))});
  };
  EXPECT_EQ(best("dominant:>3/5").answer.fields.at("regret"), best("dominant:3/5").answer.fields.at("regret"));
  EXPECT_FALSE(best("full-support").link.has_value());
  EXPECT_THROW(best("dominant:>1/2"), BadInput);
}

TEST(Conditions, NeverRaiseTheConstantOrTheWorstRegretOfAnyLink) {
  for_random_cases(20, [] {
    const int k = 2;
    const SetFunction f = random_function(k);
    const std::vector<std::string> names{"threshold:1/2", "bep:1/2", "largest-share", "least-abstain"};
    const Link link = link_named(names[draw(0, 3)], k);
    CalibrationOptions options{.tight = draw(0, 2) == 0, .worst = true};
    const Json free = calibrate(f, link, options).fields;
    options.given = read_condition(random_condition(2).texts, label_names(2));
    const Json held = calibrate(f, link, options).fields;
    EXPECT_LE(number_in(held["worst_regret"]), number_in(free["worst_regret"]));
    EXPECT_TRUE(free["calibrated"] == false ||
                number_in(held["regret"]["upper"]) <= number_in(free["regret"]["upper"]));
  });
}

TEST(Conditions, BadOnesAreRefused) {
  for (const char* text : {"dominant:0", "dominant:3/2", "support:+0", "support:", "positives:-1", "dominant:>1",
                           "p[++]", "p[+] <= 1", "p[++] * p[--] <= 0", "p[++ <= 1", "q[++] <= 1", "noise"})
    EXPECT_THROW(read_condition({text}, label_names(2)), BadInput) << text;
  for (const std::vector<std::string>& texts : std::vector<std::vector<std::string>>{
           {"support:++", "positives:1"}, {"p[++] >= 2"}, {"dominant:3/4", "1/3 <= p[++] <= 2/3"}})
    EXPECT_THROW(calibrate(jaccard(2), link_named("sign", 2), {.given = read_condition(texts, label_names(2))}),
                 BadInput);
  EXPECT_THROW(any_link(jaccard(3), {.given = read_condition({"dominant:1"}, label_names(2))}), BadInput);
}

TEST(LargestShare, KeepsTheLargestShareAndMeetsItsLemma) {
  for_random_cases(40, [] {
    const int k = draw(1, 3);
    const SetFunction f = random_function(k);
    const Link link = link_named("largest-share", k);
    const Rational constant = replayed(f, link, calibrate(f, link).fields).value();
    EXPECT_LE(constant, ratio(2 * k + 1, 2));

    const Score u = random_score(k);
    const Magnitudes m = link.place(u).simplex.magnitudes(u);
    Score shares;
    for (int j = 0; j <= k; ++j) shares.emplace_back(m[j] - m[j + 1] + (j == k ? Rational((m[k - 1] - m[k]) / 2) : 0));
    const Report r = link.apply(u);
    EXPECT_EQ(shares[k - r.count(0)], std::ranges::max(shares));
    EXPECT_LE(regret_ratio(f, u, r, OwnLoss::abstain).value(), constant);
  });
  EXPECT_EQ(calibrate(zero_one(500), link_named("largest-share", 500), {.bound_only = true})->regret.value().upper,
            ratio(1001, 2));
}

Link random_gap_rules(int k) {
  std::vector<Rule> rules;
  for (int j = k; j > 0; --j) {
    Condition wide{ratio(-draw(1, 6), 12), {{j, 1}}, {}, false};
    if (j < k) wide.m[j + 1] = -1;
    rules.push_back({{wide}, j});
  }
  rules.push_back({{}, 0});
  return Link::of_rules(k, rules);
}

TEST(BestLink, HasItsConstantWhenJudgedAfreshAndNoOtherBeatsIt) {
  for_random_cases(30, [] {
    const int k = draw(0, 4) == 0 ? 3 : draw(1, 2);
    const SetFunction f = random_function(k);
    CalibrationOptions options{.target = OwnLoss::abstain};
    if (k < 3 && draw(0, 2) == 0) options.given = read_condition(random_condition(k).texts, label_names(k));
    const BestLink best = best_link(f, options);
    const Json& regret = best.answer.fields.at("regret");
    EXPECT_EQ(calibrate(f, best.link.value(), options).fields["regret"], regret);
    for (const Link& other : {link_named("largest-share", k), link_named("least-abstain", k), random_gap_rules(k),
                              link_named(fmt::format("gap-near:{}/4", draw(0, 4)), k)}) {
      const auto answer = calibrate(f, other, options);
      EXPECT_TRUE(!answer->regret || answer->regret->upper >= number_in(regret["upper"]));
    }
    if (!options.given.empty() || k == 3) return;
    const Score hardest = score_in(best.answer.fields["best"]["point"]);
    for (const Report& r : all_reports(k)) {
      const std::optional<Rational> own = regret_ratio(f, hardest, r, OwnLoss::abstain);
      EXPECT_TRUE(!own || *own >= number_in(regret["lower"]));
    }
  });
}

TEST(BestLink, KnownConstants) {
  const auto best = [](const SetFunction& f, const CalibrationOptions& options = {}) {
    const Json fields = best_link(f, options).answer.fields;
    return fields["link"].get<std::string>() + " " + fields.value("/regret/lower"_json_pointer, "none");
  };
  EXPECT_EQ(best(jaccard(4)), "largest-share 9/2");
  EXPECT_EQ(best(zero_one(3)), "bep:1/2 2");
  EXPECT_EQ(best(hamming(3)), "threshold:1/3 3/2");
  EXPECT_EQ(best(hamming(2), {.target = OwnLoss::binary}), "sign 1");
  EXPECT_EQ(best(jaccard(2), {.target = OwnLoss::binary}), "any none");
}

}  // namespace
}  // namespace lovasz
