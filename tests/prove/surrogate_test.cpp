// Any surrogate against the method that works among distributions, and the hinge as a formula against its own backend.
#include <gmock/gmock.h>

#include "lovasz/io/read/condition.hpp"
#include "lovasz/io/read/rules.hpp"
#include "lovasz/io/read/surrogate.hpp"
#include "lovasz/io/text/rule_file.hpp"
#include "lovasz/problem/hinge_matrices.hpp"
#include "lovasz/problem/link_formulas.hpp"
#include "lovasz/problem/of_function.hpp"
#include "lovasz/problem/symmetry.hpp"
#include "prove/fields.hpp"
#include "reference/plane.hpp"

namespace lovasz {
namespace {

using namespace reference;

std::optional<Rational> constant_in(const AnswerWith<found::Calibration>& answer) {
  return answer->regret ? answer->regret->lower : std::nullopt;
}

Surrogate formula(const std::string& text, int n) { return piecewise::named_surrogate("formula:" + text, {n}).value(); }

std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no refusal";
}

TEST(AnySurrogate, AgreesWithTheMethodAmongDistributions) {
  std::set<std::string> met;
  for_random_cases(250, [&] {
    const PlaneProblem problem = random_plane_problem();
    SCOPED_TRACE(problem.surrogate_file() + '\n' + problem.target_file() + problem.rule_file());
    const Surrogate surrogate = piecewise::read_surrogate(Source("s", problem.surrogate_file()), {});
    const piecewise::LossMatrix target = piecewise::read_target(Source("t", problem.target_file()), surrogate.labels());
    const PlaneAnswers slow = slow_answers(problem);

    const piecewise::LossMatrix embedded = embedded_target(surrogate);
    EXPECT_EQ(std::set(embedded.losses.begin(), embedded.losses.end()), slow.essential);
    EXPECT_EQ(any_link(surrogate, {target}).status == Status::holds, slow.some_link);
    const Link link = read_rules(Source("l", problem.rule_file()), 2, {.any_report = true});
    const AnswerWith<found::Calibration> answer = calibrate(surrogate, link, {.target = target, .worst = true});
    EXPECT_EQ(constant_in(answer), slow.constant);
    EXPECT_EQ(answer->worst_regret, slow.worst_regret);

    met.insert(!slow.some_link      ? "no link"
               : !slow.constant     ? "refuted"
               : *slow.constant > 0 ? "a constant"
                                    : "no regret");
    const piecewise::LinkFormulas formulas = as_formulas(link, surrogate, &target);
    if (!piecewise::symmetry_of(surrogate, &target, &formulas).empty()) met.insert("a symmetry");
  });
  EXPECT_EQ(met.size(), 5);
}

/// A random problem on the plane, as the product reads it.
struct ReadPlane {
  explicit ReadPlane(const PlaneProblem& problem)
      : surrogate(piecewise::read_surrogate(Source("s", problem.surrogate_file()), {})),
        target(piecewise::read_target(Source("t", problem.target_file()), surrogate.labels())),
        options{.target = target, .given = read_condition(problem.condition_texts(), surrogate.labels())} {}

  Surrogate surrogate;
  piecewise::LossMatrix target;
  CalibrationOptions options;
};

std::string files_of(const PlaneProblem& problem) {
  return fmt::format("{}\n{}{}\n{}", problem.surrogate_file(), problem.target_file(), problem.rule_file(),
                     fmt::join(problem.condition_texts(), "; "));
}

TEST(AnySurrogate, UnderAConditionAgreesWithTheMethodAmongDistributions) {
  std::set<std::string> met;
  for_random_cases(120, [&] {
    PlaneProblem problem = random_plane_problem();
    const PlaneAnswers free = slow_answers(problem);
    add_random_condition(problem);
    SCOPED_TRACE(files_of(problem));
    const PlaneAnswers slow = slow_answers(problem);
    ReadPlane read(problem);
    EXPECT_EQ(any_link(read.surrogate, read.options).status == Status::holds, slow.some_link);
    read.options.worst = true;
    const auto answer =
        calibrate(read.surrogate, read_rules(Source("l", problem.rule_file()), 2, {.any_report = true}), read.options);
    EXPECT_EQ(constant_in(answer), slow.constant);
    EXPECT_EQ(answer->worst_regret, slow.worst_regret);
    if (slow.constant != free.constant) met.insert("another constant");
    if (slow.worst_regret > 0 && slow.worst_regret != free.worst_regret) met.insert("another worst regret");
  });
  EXPECT_EQ(met.size(), 2);
}

TEST(AnySurrogate, TheBestLinkAgreesWithTheMethodAmongDistributions) {
  int positive_constants = 0;
  for_random_cases(60, [&] {
    PlaneProblem problem = random_plane_problem();
    // For a random target the best constant is nearly always 0, if there is one. For the embedded loss it is not.
    if (const auto embedded = slow_answers(problem).essential; embedded.size() > 1 && draw(0, 1) == 0) {
      problem.target.assign(embedded.begin(), embedded.end());
      problem.rules = {{{}, 0}};
    }
    if (draw(0, 2) == 0) add_random_condition(problem);
    SCOPED_TRACE(files_of(problem));
    const PlaneAnswers slow = slow_answers(problem);
    const ReadPlane read(problem);
    const BestLink best = best_link(read.surrogate, read.options);
    ASSERT_EQ(best.link.has_value(), slow.some_link);
    if (!best.link) return;

    const auto& verdict = std::get<found::Calibration>(best.answer.finding);
    const Rational constant = verdict.regret.value().upper;
    positive_constants += constant > 0 ? 1 : 0;
    for (std::size_t r = 0; constant > 0 && r < problem.target.size(); ++r)
      EXPECT_GE(slow.ratio(verdict.best.value().point, r).value_or(constant), constant);
    // The link goes through its file, as `save_link` writes it.
    const Link saved =
        read_rules(Source("l", rule_file(*best.link)), 2, {read.surrogate.labels(), read.target.reports});
    const piecewise::LinkFormulas link = as_formulas(saved, read.surrogate, &read.target);
    for (const Score& u : slow.scores) {
      for (const std::string& r : link.reports_at(u))
        EXPECT_LE(slow.ratio(u, read.target.report_named(r)).value(), constant);
    }
  });
  EXPECT_GT(positive_constants, 0);
}

/// Of rules that have maxima, orders and signs.
std::string random_rules(int k, const std::string& last_report) {
  const std::array conditions{"max(u[1], u[2]) < 1/2", "min(m[1], u[2] + 1/2) > 1/3", "abs(u[1] - u[2]) <= 1/2",
                              "s[1] - s[2] >= m[k]", "m[1] < 1/2"};
  const std::array places{"", R"("signs": "+-", )", R"("order": [2, 1], )", R"("order": [1, 2], "signs": "--", )"};
  return fmt::format(R"({{"rules": [{{{}"if": "{}", "report": "{}"}}, {{"keep": "k"}}]}})",
                     places.at(k == 2 ? draw(0, 3) : 0), conditions.at(draw(0, 4)), last_report);
}

TEST(AnySurrogate, TheHingesBackendAgreesWithFormulasOnEveryTarget) {
  std::set<std::string> met;
  for_random_cases(60, [&] {
    const int k = draw(0, 4) == 0 ? 3 : 2;
    const SetFunction f = draw(0, 2) == 0 ? hamming(k) : random_function(k);
    const Problem cube(piecewise::hinge_on_cube(f), f);
    const bool rejects = draw(0, 1) == 0;
    piecewise::LossMatrix matrix =
        piecewise::target_of(draw(0, 1) == 0 ? f : random_function(k), Target::binary, cube.labels());
    matrix.reports.emplace_back("reject");
    matrix.losses.emplace_back(cube.labels().size(), ratio(draw(0, 3), 2));
    const Target target = rejects ? Target(matrix) : Target(draw(0, 1) == 0 ? hamming(k) : random_function(k), "g");
    const std::string rules = random_rules(k, rejects ? "reject" : random_label(k).text());
    const Link link = draw(0, 1) == 0 ? Link::named(rejects ? "bep:1/2" : "sign", k).value()
                                      : read_rules(Source("l", rules), k, {.any_report = true});
    SCOPED_TRACE(link.name() + rules);

    CalibrationOptions own{.target = target};
    CalibrationOptions general = own;
    if (draw(0, 2) == 0) {
      own.given = read_condition({"dominant:3/4"}, label_names(k));
      general.given = read_condition({"dominant:3/4"}, cube.labels());
    }
    EXPECT_EQ(any_link(f, own).status, any_link(cube, general).status);
    if (k == 2) {
      EXPECT_EQ(best_link(f, own).answer.fields["regret"], best_link(cube, general).answer.fields["regret"]);
    }
    own.worst = general.worst = k == 2;
    const auto answer = calibrate(f, link, own);
    const auto expected = calibrate(cube, link, general);
    EXPECT_EQ(constant_in(answer), constant_in(expected));
    EXPECT_EQ(answer->worst_regret, expected->worst_regret);
    met.insert(fmt::format("{} {}", rejects, answer->calibrated));
  });
  EXPECT_EQ(met.size(), 4);
}

TEST(AnySurrogate, TheHingeAsAFormulaAgreesWithItsOwnBackend) {
  for_random_cases(20, [] {
    const int k = draw(1, 3);
    const SetFunction f = random_function(k);
    const Surrogate whole = piecewise::variant_of_hinge("lovasz-sorted", &f).value();
    std::set<std::vector<Rational>> tuned;
    const AnswerWith<found::Reports> listed = reports(f, true);
    for (const std::string& v : listed->essential) {
      std::vector<Rational> row;
      for (const Label& y : all_labels(k)) row.push_back(abstain_loss(f, Report(v), y));
      tuned.insert(row);
    }
    const piecewise::LossMatrix embedded = embedded_target(whole);
    EXPECT_EQ(std::set(embedded.losses.begin(), embedded.losses.end()), tuned);

    const Link link =
        Link::named(std::array{"least-abstain", "largest-gap", "bep:1/2", "threshold:1/2", "sign"}.at(draw(0, 4)), k)
            .value();
    const OwnLoss loss = link.kind() == Link::Kind::sign ? OwnLoss::binary : OwnLoss::abstain;
    const Surrogate surrogate = draw(0, 1) == 0 ? whole : piecewise::hinge_on_cube(f);
    const piecewise::LossMatrix target = piecewise::target_of(f, loss, surrogate.labels());
    EXPECT_EQ(constant_in(calibrate(surrogate, link, {target})), constant_in(calibrate(f, link, {loss})))
        << link.name();
  });
}

TEST(AnySurrogate, RankingTheLabelsAgreesWithListingEveryOrbit) {
  std::set<bool> had_redundant;
  for_random_cases(25, [&] {
    const std::array terms{"sum(max(0, {} - u[y] + u[j]) for j != y)", "max(0, {} - u[y] + max(u[j] for j != y))",
                           "sum(max(0, {} + u[j]) for j != y)",        "max(0, {} - u[y])",
                           "top(2, max(0, {} - u[y] + u[j]) for j)",   "min(1, abs({} - u[y]))"};
    const auto term = [&] { return fmt::format(fmt::runtime(terms.at(draw(0, 5))), draw(0, 2)); };
    const std::string loss = term() + " + " + term();
    SCOPED_TRACE(loss);
    const int n = draw(2, 3);
    // A factor for each label moves the distributions, and leaves no symmetry.
    std::set<std::vector<Rational>> listed;
    for (std::vector<Rational> row : embedded_target(formula("y * (" + loss + ")", n)).losses) {
      for (int y = 0; y < n; ++y) row[y] /= y + 1;
      listed.insert(row);
    }
    const auto ranked = reports(formula(loss, n));
    std::set<std::vector<Rational>> found;
    for (const auto& report : ranked->essential) found.insert(report.losses);
    EXPECT_EQ(found, listed);
    EXPECT_EQ(ranked->essential_count, listed.size());
    had_redundant.insert(ranked->candidate_count > ranked->essential_count);
  });
  EXPECT_EQ(had_redundant.size(), 2);
}

TEST(AnySurrogate, WestonWatkinsEmbedsTheOrderedPartitions) {
  EXPECT_EQ(reports(piecewise::named_surrogate("weston-watkins", {6}).value())->essential_count, 4683 - 1);
  const auto costs = reports(formula("sum((10^400 * y + j) * max(0, 1 - u[y] + u[j]) for j != y)", 3));
  EXPECT_EQ(costs->essential_count, 13 - 1);
}

TEST(AnySurrogate, TheVariantsAreTheirDefinitions) {
  // f(1) = 2, f(2) = 1 and f(1,2) = 1 is not increasing. At y = ++ and u = (1/2, 3), x is (1/2, −2).
  const SetFunction f = SetFunction::table({0, 2, 1, 1});
  const auto at_first_label = [&](const char* name) {
    const Surrogate surrogate = piecewise::variant_of_hinge(name, &f).value();
    return piecewise::Circuit(surrogate.tops(), surrogate.losses())({ratio(1, 2), 3})[0];
  };
  EXPECT_EQ(at_first_label("margin-rescaling"), 1);
  EXPECT_EQ(at_first_label("slack-rescaling"), 0);
  EXPECT_EQ(at_first_label("lovasz-unclipped"), 3);
  EXPECT_EQ(at_first_label("lovasz-sorted"), 1);
}

TEST(AnySurrogate, CertifyNamesTheLossThatIsEmbedded) {
  const auto embeds = [](const Surrogate& surrogate) {
    const auto multiple = certify(surrogate)->reports.multiple;
    return multiple ? fmt::format("{} {}", multiple->factor, multiple->target) : "none";
  };
  EXPECT_EQ(embeds(piecewise::named_surrogate("crammer-singer", {4}).value()), "2 reject:1/2");
  EXPECT_EQ(embeds(piecewise::named_surrogate("lee-lin-wahba", {3}).value()), "3 zero-one");
  EXPECT_EQ(embeds(piecewise::named_surrogate("weston-watkins", {3}).value()), "none");
  EXPECT_EQ(embeds(formula("abs(u[1] - y)", 4)), "1 absolute");
  EXPECT_EQ(embeds(formula("0", 2)), "none");
}

TEST(AnySurrogate, ACounterexampleIsSmallThoughTheLabelsAreMany) {
  const Surrogate hinge = piecewise::hinge_on_cube(jaccard(4));
  const piecewise::LossMatrix judge = piecewise::target_of(dice(4), OwnLoss::binary, hinge.labels());
  const auto answer = calibrate(hinge, Link::named("sign", 4).value(), {judge});
  EXPECT_EQ(answer->counterexample.value().distribution.size(), 2);
  EXPECT_FALSE(answer->counterexample.value().ties);
}

TEST(AnySurrogate, FormulasMeanWhatTheySay) {
  const auto at = [](const std::string& text) {
    const Surrogate surrogate = formula(text, 3);
    return piecewise::Circuit(surrogate.tops(), surrogate.losses())({5, -7, 2})[1];
  };
  EXPECT_EQ(at("sum(u[j] for j != y)"), 7);
  EXPECT_EQ(at("SUM(j * u[j] for j >= y) + sum(u[j] for j > n)"), -8);
  EXPECT_EQ(at("top(2, u[j] for j) - top(1, 6, u[1]) + top(0, u[j] for j)"), 1);
  EXPECT_EQ(at("min(abs(u[j]) for j) + max(0, u[j] for j < y)"), 7);
  EXPECT_EQ(at("sum(sum(max(u[i], u[j]) for i < j) for j)"), 12);
  EXPECT_EQ(at("sum(sum(j for j < y) + j for j)"), 9);
  EXPECT_EQ(at("sum((j != y) * u[j] + (j >= 2) for j)"), 9);
  EXPECT_EQ(at("2u[1]/4 - s[2] + m[1] * 2^-1"), 4);
}

TEST(AnySurrogate, RefusalsShowWhere) {
  using testing::HasSubstr;
  const auto refusal = [](const std::string& text) { return refusal_of([&] { reports(formula(text, 2)); }); };
  EXPECT_THAT(refusal("1 + u[1]*u[2] + 1"), HasSubstr("'1 + u[1]*u[2]': this is a product of scores"));
  EXPECT_THAT(refusal("abs(u[y+1])"), HasSubstr("the index of u is 3"));
  EXPECT_THAT(refusal("1/u[1]"), HasSubstr("the divisor depends on the score"));
  EXPECT_THAT(refusal("abs(u[1])/(y - 1)"), HasSubstr("divides by zero"));
  EXPECT_THAT(refusal("max(u[j] for j < y)"), HasSubstr("no index meets the condition"));
  EXPECT_THAT(refusal("u[j]"), HasSubstr("'j' is unknown"));
  EXPECT_THAT(refusal("exp(u[1])"), HasSubstr("'exp' is unknown"));
  EXPECT_THAT(refusal("top(3, u[j] for j)"), HasSubstr("from 0 to 2"));
  EXPECT_THAT(refusal("abs(u[1]) + min(0, u[2])"), HasSubstr("in the direction (0, -1)"));

  EXPECT_THAT(refusal("(u[1] > 0)"), HasSubstr("would make a jump"));
  const Source signed_labels("s",
                             R"*({"dimension": 1, "loss": {"1": "max(0, 1 - y*u[1])", "-1": "max(0, 1 - y*u[1])"}})*");
  EXPECT_THAT(refusal_of([&] { piecewise::read_surrogate(signed_labels, {}); }),
              HasSubstr("the label -1 or its place 2"));

  const auto with_domain = [](const std::string& walls) {
    return refusal_of([&] {
      reports(piecewise::read_surrogate(Source("s", R"({"loss": "0", "subject_to": [)" + walls + "]}"), {2}));
    });
  };
  EXPECT_THAT(with_domain(R"("u[1] >= 1", "u[1] <= 0")"), HasSubstr("the domain is empty"));
  EXPECT_THAT(with_domain(R"("u[1] > 1")"), HasSubstr("is strict"));
  EXPECT_THAT(with_domain(R"*("abs(u[1]) >= 1")*"), HasSubstr("convex"));
  EXPECT_THROW(formula("0", 17), PastLimit);
  EXPECT_THROW(formula("sum(sum(sum(sum(sum(sum(1 for a) for b) for c) for d) for e) for f)", 16), PastLimit);
}

TEST(AnySurrogate, ALinkMustMatchEveryScoreAndFitTheTarget) {
  const Surrogate surrogate = piecewise::named_surrogate("one-vs-all", {3}).value();
  const piecewise::LossMatrix target = piecewise::zero_one_target(surrogate.labels());
  const auto refusal = [&](const std::string& rules) {
    return refusal_of([&] {
      calibrate(surrogate, read_rules(Source("l", R"({"rules": [)" + rules + "]}"), 3, {{}, target.reports}), {target});
    });
  };
  EXPECT_THAT(refusal(R"({"if": "s[1] > s[2]", "report": "argmax"})"), testing::HasSubstr("no rule matches"));
  EXPECT_THAT(refusal(R"({"report": "reject"})"), testing::HasSubstr("has no such report"));
  EXPECT_THAT(refusal(R"({"report": "top:2"})"), testing::HasSubstr("has no such report"));
}

TEST(AnySurrogate, ATargetReadsTheSameHoweverItWasSaved) {
  const auto rows_in = [](const std::string& text) {
    return piecewise::read_target(Source("t", text), {"a", "b"}).losses;
  };
  const std::vector<std::vector<Rational>> clean{{0, ratio(3, 2)}, {2, 1}};
  for (const char* text :
       {",a,b\nr,0,3/2\ns,2,1\n", "a,b\nr,0,1.5\ns,2,1", "My loss\n\nReport;B;A\r\nr;1,5;0\r\n;;\r\ns;1;2\r\n",
        "\"\"\t\"a\"\t\"b\"\n\"r\"\t0\t1.5\n\"s\"\t2\t1\n", "# ,a,b\nr,0,1.5\ns,2,1\n"})
    EXPECT_EQ(rows_in(text), clean) << text;
  for (const char* text : {"r,0,1\ns,2,1\n", ",a,c\nr,0,1\n", ",a,b\nr,0\n", ",a,b\nr,0,x\n", ",a,b\nr,0,1\nr,1,0\n"})
    EXPECT_THROW(rows_in(text), BadInput) << text;
}

}  // namespace
}  // namespace lovasz
