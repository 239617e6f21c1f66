// Each short form of the language, against the same problem written out label by label, or against its definition.
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "lovasz/io/read/condition.hpp"
#include "lovasz/io/read/parameters.hpp"
#include "lovasz/io/read/rules.hpp"
#include "lovasz/io/read/surrogate.hpp"
#include "lovasz/problem/link_formulas.hpp"
#include "read/support.hpp"
#include "reference/property.hpp"

namespace lovasz::reading_tests {
namespace {

using piecewise::LossMatrix;
using piecewise::Surrogate;
using reference::draw;
using reference::for_random_cases;
using reference::random_score;
using Entries = std::vector<int>;

/// A kind of label, with each label's name and entries, listed by counting.
struct Labels {
  piecewise::Setting setting;
  bool orders = false;
  int parts = 0;
  int classes = 1;
  std::vector<std::pair<std::string, Entries>> all = {};

  int dimension() const { return parts * classes; }
};

Labels labels_with(std::optional<int> k, std::optional<int> n) {
  Labels labels{{.n = n, .k = k}, !k, k ? *k : n.value(), k && n ? *n : 1};
  const int values = n.value_or(2);
  for (int code = 0; code < std::pow(values, labels.parts); ++code) {
    Entries y(labels.parts);
    for (int i = labels.parts, rest = code; i-- > 0; rest /= values) y[i] = n ? rest % values + 1 : 1 - 2 * (rest % 2);
    if (labels.orders && std::set(y.begin(), y.end()).size() < y.size()) continue;
    std::string signs;
    for (const int entry : y) signs += entry > 0 ? '+' : '-';
    labels.all.emplace_back(n ? fmt::to_string(fmt::join(y, "_")) : signs, y);
  }
  return labels;
}

Labels random_labels() {
  const int kind = draw(0, 2);
  if (kind == 0) return labels_with(draw(1, 3), {});
  return kind == 1 ? labels_with(2, draw(2, 3)) : labels_with({}, draw(2, 3));
}

/// What the names stand for, in one place of a formula that is written out.
struct Scope {
  Entries y, r;
  std::map<char, int> indices = {};
};

/// A formula in its short form, and a way to write it with numbers and u[1], u[2], ... alone.
struct Form {
  std::string text;
  std::function<std::string(const Scope&)> written_out;
};

class RandomForms {
 public:
  /// The parameter g is 2/3. A target has r in place of the scores.
  RandomForms(const Labels& labels, bool is_target) : labels_(labels), is_target_(is_target) {}

  Form formula(int depth, const std::string& indices) const {
    if (depth == 0) return is_target_ || draw(0, 3) == 0 ? number(indices) : score(indices);
    if (draw(0, 1) == 0) return loop(depth, indices);
    const int join = draw(0, 3);
    const Form a = join == 0 ? number(indices) : formula(depth - 1, indices);
    const Form b = formula(depth - 1, indices);
    const std::string pattern = std::array{"({})*({})", "({}) - ({})", "max({}, {})", "abs({}) + min(1, {})"}[join];
    return {fmt::format(fmt::runtime(pattern), a.text, b.text),
            [=](const Scope& at) { return fmt::format(fmt::runtime(pattern), a.written_out(at), b.written_out(at)); }};
  }

 private:
  using Whole = std::pair<std::string, std::function<int(const Scope&)>>;

  Whole site(const std::string& indices) const {
    const int pick = draw(0, static_cast<int>(indices.size()));
    const int fixed = draw(1, labels_.parts);
    if (pick == 0) return {std::to_string(fixed), [=](const Scope&) { return fixed; }};
    return {indices.substr(pick - 1, 1), [i = indices[pick - 1]](const Scope& at) { return at.indices.at(i); }};
  }

  Whole entry(const std::string& indices) const {
    const Whole i = site(indices);
    const bool of_report = is_target_ && draw(0, 1) == 0;
    return {fmt::format("{}[{}]", of_report ? "r" : "y", i.first),
            [=](const Scope& at) { return (of_report ? at.r : at.y)[i.second(at) - 1]; }};
  }

  Form number(const std::string& indices) const {
    const Whole a = draw(0, 2) == 0 ? site(indices) : entry(indices);
    const Whole b = entry(indices);
    if (draw(0, 1) == 0) return {a.first + "*g", [=](const Scope& at) { return fmt::format("{}*2/3", a.second(at)); }};
    return {fmt::format("({} < {})", a.first, b.first),
            [=](const Scope& at) { return std::string(a.second(at) < b.second(at) ? "1" : "0"); }};
  }

  Form score(const std::string& indices) const {
    const Whole i = site(indices);
    const Whole c = entry(indices);
    const int n = labels_.classes;
    if (n == 1) return {"u[" + i.first + "]", [=](const Scope& at) { return fmt::format("u[{}]", i.second(at)); }};
    return {fmt::format("u[{},{}]", i.first, c.first),
            [=](const Scope& at) { return fmt::format("u[{}]", (i.second(at) - 1) * n + c.second(at)); }};
  }

  /// One `for`, or two in a row. The last may have a range that depends on the first, or a filter.
  Form loop(int depth, const std::string& outer) const {
    const char first = static_cast<char>('a' + outer.size());
    const char second = static_cast<char>(first + 1);
    const int kind = draw(0, 3);
    const Form body = formula(depth - 1, outer + first + (kind > 0 ? std::string(1, second) : ""));
    const std::string call = draw(0, 1) == 0 ? "sum" : "max";
    const std::string all = labels_.classes > 1 ? " in 1..k" : "";
    const std::array<std::string, 4> inner{"", fmt::format(" for {} in 1..{}", second, first),
                                           fmt::format(" for {}{} != {}", second, all, first),
                                           fmt::format(" for {0}{2} if y[{0}] <= y[{1}]", second, first, all)};
    const auto written_out = [=, parts = labels_.parts](Scope at) {
      std::string text = call + "(0";
      for (int i = 1; i <= parts; ++i) {
        for (int j = 1; j <= parts; ++j) {
          if (!std::array{j == 1, j <= i, j != i, at.y[j - 1] <= at.y[i - 1]}[kind]) continue;
          at.indices[first] = i;
          at.indices[second] = j;
          text += ", " + body.written_out(at);
        }
      }
      return text + ")";
    };
    return {fmt::format("{}(0, {} for {}{}{})", call, body.text, first, all, inner[kind]), written_out};
  }

  const Labels& labels_;
  bool is_target_;
};

Surrogate surrogate_from(const nlohmann::ordered_json& file, const piecewise::Setting& setting = {}) {
  Snapper snap = Snapper().with("g", ratio(2, 3));
  return piecewise::read_surrogate(Source("s", file.dump()), setting, &snap);
}

std::vector<Rational> losses_at(const Surrogate& surrogate, const Score& u) {
  const Scaled losses = piecewise::Circuit(surrogate.tops(), surrogate.losses())(u);
  std::vector<Rational> values;
  for (std::size_t y = 0; y < surrogate.labels().size(); ++y) values.push_back(losses[y]);
  return values;
}

Rational value_of(const std::string& arithmetic) {
  return losses_at(surrogate_from({{"loss", arithmetic}}, {.n = 1}), {0}).front();
}

TEST(ShortForms, OfASurrogateAreTheSameAsWrittenOut) {
  for_random_cases(150, [] {
    const Labels labels = random_labels();
    const Form form = RandomForms(labels, false).formula(draw(1, 3), "");
    nlohmann::ordered_json brief{{"loss", form.text}};
    if (labels.orders) brief["labels"] = "orders";
    nlohmann::ordered_json whole{{"dimension", labels.dimension()}};
    for (const auto& [name, y] : labels.all) whole["loss"][name] = form.written_out({y, {}});
    const Surrogate a = surrogate_from(brief, labels.setting);
    const Surrogate b = surrogate_from(whole);
    ASSERT_EQ(a.labels(), b.labels());
    const Score u = random_score(labels.dimension());
    EXPECT_EQ(losses_at(a, u), losses_at(b, u)) << form.text;
  });
}

TEST(ShortForms, OfATargetAreTheSameAsWrittenOut) {
  for_random_cases(60, [] {
    const Labels labels = random_labels();
    const Form form = RandomForms(labels, true).formula(draw(1, 2), "");
    piecewise::Names names;
    for (const auto& label : labels.all) names.push_back(label.first);
    Snapper snap = Snapper().with("g", ratio(2, 3));
    const LossMatrix target = piecewise::named_target("formula:" + form.text, names, &snap).value();
    EXPECT_EQ(target.reports, names);
    const int last = static_cast<int>(names.size()) - 1;
    const int r = draw(0, last);
    const int y = draw(0, last);
    EXPECT_EQ(target.losses[r][y], value_of(form.written_out({labels.all[y].second, labels.all[r].second})))
        << form.text;
  });
}

TEST(ShortForms, MaxMarginPairsEachLabelWithItsOwnRow) {
  for_random_cases(20, [] {
    LossMatrix target{"", {"3", "reject", "1", "2"}, {}};
    for (int r = 0; r < 4; ++r) target.losses.push_back(random_score(3));
    const auto its_target = [&](const auto&, const auto&) { return target; };
    const Score u = random_score(3);
    const auto losses = losses_at(piecewise::named_surrogate("max-margin", {.n = 3, .target = its_target}).value(), u);
    for (int y = 0; y < 3; ++y) {
      const std::vector<Rational> each{target.losses[2][y] + u[0], target.losses[3][y] + u[1],
                                       target.losses[0][y] + u[2]};
      EXPECT_EQ(losses[y], std::ranges::max(each) - u[y]);
    }
  });
}

TEST(ShortForms, TheRivalsOfTheHingeAreMaximaOverSets) {
  for_random_cases(20, [] {
    const int k = draw(1, 3);
    const SetFunction f = reference::random_function(k);
    const Score u = random_score(k);
    std::vector<Rational> margin;
    std::vector<Rational> slack;
    for (const Label& y : all_labels(k)) {
      margin.emplace_back();
      slack.emplace_back();
      for (Subset set = 0; set < single(k); ++set) {
        Rational lead;
        for_each_element(set, [&](int i) { lead += 2 * u[i] * y[i]; });
        margin.back() = std::max<Rational>(margin.back(), f(set, pack(y).plus) - lead);
        slack.back() = std::max<Rational>(slack.back(), f(set, pack(y).plus) * (1 - lead));
      }
    }
    EXPECT_EQ(losses_at(piecewise::variant_of_hinge("margin-rescaling", &f).value(), u), margin);
    EXPECT_EQ(losses_at(piecewise::variant_of_hinge("slack-rescaling", &f).value(), u), slack);
  });
}

/// As it is computed in training: sort the errors, and weigh each by the rise in Jaccard's loss.
Rational sorted_softmax(const Score& u, const Entries& y, int n, bool only_present) {
  Rational sum;
  int classes = 0;
  for (int c = 1; c <= n; ++c) {
    std::vector<std::pair<Rational, bool>> errors;
    errors.reserve(y.size());
    for (int i = 0; i < std::ssize(y); ++i) errors.emplace_back(abs((y[i] == c ? 1 : 0) - u[i * n + c - 1]), y[i] == c);
    std::ranges::sort(errors, std::greater());
    auto both = static_cast<int>(std::ranges::count(y, c));
    if (both == 0 && only_present) continue;
    ++classes;
    int either = both;
    for (Rational before = 0; const auto& [error, is_positive] : errors) {
      is_positive ? --both : ++either;
      const Rational loss = 1 - ratio(both, either);
      sum += error * (loss - before);
      before = loss;
    }
  }
  return sum / classes;
}

TEST(LovaszSoftmax, IsTheSortedSumAndAtCertainScoresTheMeanIoU) {
  for_random_cases(25, [] {
    const int k = draw(1, 4);
    const int n = k == 4 ? 2 : draw(2, 3);
    const Labels labels = labels_with(k, n);
    const bool present = draw(0, 1) == 0;
    const std::string name = present ? "lovasz-softmax:present" : "lovasz-softmax";
    const Surrogate surrogate = piecewise::named_surrogate(name, labels.setting).value();
    const LossMatrix target = piecewise::named_target(piecewise::target_for_surrogate(name).value(), surrogate.labels(),
                                                      nullptr, surrogate.shape)
                                  .value();
    const int r = draw(0, static_cast<int>(labels.all.size()) - 1);
    Score u;
    Score certain;
    for (int i = 0; i < k; ++i) {
      for (int c = 1, left = 6; c <= n; ++c) {
        const int sixths = c == n ? left : draw(0, left);
        left -= sixths;
        u.push_back(ratio(sixths, 6));
        certain.emplace_back(labels.all[r].second[i] == c ? 1 : 0);
      }
    }
    surrogate.require_score(u);
    const std::vector<Rational> losses = losses_at(surrogate, u);
    for (std::size_t y = 0; y < labels.all.size(); ++y) {
      EXPECT_EQ(losses[y], sorted_softmax(u, labels.all[y].second, n, present));
      EXPECT_EQ(target.losses[r][y], sorted_softmax(certain, labels.all[y].second, n, present));
    }
  });
}

TEST(ShortForms, ALinkGivesEachLabelThatTheScoresAllow) {
  for_random_cases(40, [] {
    const Labels labels = draw(0, 1) == 0 ? labels_with(2, draw(2, 3)) : labels_with({}, draw(2, 4));
    nlohmann::ordered_json file{{"loss", "0"}};
    if (labels.orders) file["labels"] = "orders";
    const Score u = random_score(labels.dimension(), 2);
    piecewise::Names expected;
    for (const auto& [name, y] : labels.all) {
      bool allowed = true;
      for (int i = 0, n = labels.classes; i < labels.parts; ++i) {
        for (int j = 0; j < (labels.orders ? labels.parts : n); ++j)
          allowed = allowed && (labels.orders ? y[i] >= y[j] || u[i] >= u[j] : u[i * n + y[i] - 1] >= u[i * n + j]);
      }
      if (allowed) expected.push_back(name);
    }
    const Link link = named_link(labels.orders ? "sort" : "argmax", labels.dimension(), {}).value();
    EXPECT_EQ(as_formulas(link, surrogate_from(file, labels.setting), nullptr).reports_at(u), expected);
  });
}

TEST(ShortForms, ADomainIsWhereItsConditionHolds) {
  const std::vector<std::string> sides{"sum(abs(u[j]) for j)", "top(2, u[j] for j)", "s[1] - s[n]", "m[1]",
                                       "-min(u[j] + j/2 for j)"};
  for_random_cases(60, [&] {
    const std::string& side = sides[draw(0, 4)];
    const Score u = random_score(3, 2);
    const Surrogate bounded = surrogate_from({{"loss", "0"}, {"subject_to", side + " <= 1"}}, {.n = 3});
    const bool inside = losses_at(surrogate_from({{"loss", side + " + 0*u[1]"}}, {.n = 3}), u).front() <= 1;
    EXPECT_EQ(outcome_of([&] { return bounded.require_score(u), std::string(); }).empty(), inside) << side;
  });
}

TEST(ShortForms, AConditionWithAForIsOneForEachIndex) {
  const piecewise::Names labels{"a", "j", "c"};
  const auto forms = [&](const std::vector<std::string>& texts) {
    const general::Given given = read_condition(texts, labels);
    std::vector<std::vector<Integer>> all;
    for (const Scaled& g : given.forms()) all.push_back(g.numerators);
    return all;
  };
  EXPECT_EQ(forms({"p[j] <= 1/2 for j"}), forms({"p[a] <= 1/2", "p[j] <= 1/2", "p[c] <= 1/2"}));
  EXPECT_EQ(forms({"p[i] >= p[i+1] for i in 1..n-1"}), forms({"p[a] >= p[j] >= p[c]"}));
  EXPECT_EQ(forms({"max(p[a], p[c]) < 1/2"}), forms({"p[a] < 1/2", "p[c] < 1/2"}));
  const auto on_signs = [](const std::string& text) {
    return read_condition({text}, {"--", "+-", "-+", "++"}, nullptr, piecewise::LabelShape::signs(2))
        .forms()[0]
        .numerators;
  };
  EXPECT_EQ(on_signs("sum(p[z] for z in labels if z[1] = 1) > 3/4"), on_signs("p[++] + p[+-] > 3/4"));
  EXPECT_EQ(on_signs("p[j] <= 1/2 for j in 1..1"), on_signs("p[++] <= 1/2"));
  EXPECT_THROW(read_condition({"max(p[a], p[c]) > 1/2"}, labels), BadInput);
  EXPECT_THROW(read_condition({"p[i] <= 1/2 for i in 1..2"}, {"0", "1", "2"}), BadInput);
  EXPECT_EQ(surrogate_from({{"loss", "0"}, {"subject_to", "u[j] >= -1 for j"}}, {.n = 2}).domain(),
            surrogate_from({{"loss", "0"}, {"subject_to", {"u[1] >= -1", "u[2] >= -1"}}}, {.n = 2}).domain());
}

TEST(ShortForms, ASiteOfBitsIsWrongIfAnyBitIs) {
  for_random_cases(20, [] {
    const SetFunction f = reference::random_plain(draw(1, 3));
    const int bits = draw(1, 3);
    const Subset errors = draw(0, static_cast<int>(first(f.k() * bits)));
    Subset sites = 0;
    for (int i = 0; i < f.k(); ++i) sites |= (errors >> (i * bits) & first(bits)) != 0 ? single(i) : 0;
    EXPECT_EQ(in_bits(f, bits)(errors, 0), f(sites, 0));
  });
  EXPECT_THROW(in_bits(jaccard(2), 2), BadInput);
  EXPECT_THROW(in_bits(hamming(3), 7), PastLimit);
}

TEST(ShortForms, WhatIsUnclearOrHugeIsRefused) {
  const auto at_sites = [](const std::string& loss) {
    const std::string outcome = outcome_of([&] {
      return joined(losses_at(surrogate_from({{"loss", loss}}, {2, 3}), Score(6, 1)));
    });
    const std::size_t cause = outcome.rfind(": ");
    return cause == std::string::npos ? outcome.substr(0, 1)
                                      : outcome.substr(0, outcome.find(' ')) + outcome.substr(cause + 1);
  };
  expect_cases(at_sites, {{"sum(u[i,c] for i for c)", "6"},
                          {"sum(u[i][c] for i for c != y[i])", "3"},
                          {"sum(u[j] for j) + 0*u1", "6"},
                          {"sum((y[i] = c) for i for c)", "3"},
                          {"sum(z[1] for z in labels if z[2] = 1 and z[3] = 1)", "3"},
                          {"sum(1 for i in 3..1) + sum(1 for i in -1..1)", "3"},
                          {"sum(1 for i)", "bad: for i in 1..2"},
                          {"u[y]", "bad: u[y] needs a score for each of the 8 labels"},
                          {"y*u[1]", "bad: y alone is only the place"},
                          {"u[4,1]", "bad: the site in u[i,c] is 4"},
                          {"u[1,1,1]", "bad: u[...] has too many indices"},
                          {"x[1]", "bad: 'x[...]' is unknown"},
                          {"u[i] for i", "bad: 'u[i] for i' has a for outside"},
                          {"sum(1 for g in 1..2)", "bad: 'g' has a value from `set`"},
                          {"sum(1 for i in 1..u[1])", "bad: an end of the range depends on the score"},
                          {"sum(1 for i in 1..10^9)", "limit: to write it out takes more steps"},
                          {"sum(sum(1 for j in 1..10^5) for i in 1..10^5)", "limit: to write it out takes more steps"},
                          {"sum(1" + repeated(" for i in 1..k", 30) + ")", "limit: to write it out takes more steps"},
                          {"sum(1" + repeated(" for i in 1..1", 40) + ")", "limit: it has more fors in a row"}});
  for (const piecewise::Setting& huge : {piecewise::Setting{.k = 9}, {17, 2}, {1, INT_MAX}, {INT_MAX, INT_MAX}})
    EXPECT_THROW(surrogate_from({{"loss", "0"}}, huge), PastLimit);
  EXPECT_THROW(surrogate_from({{"loss", "0"}, {"labels", "orders"}}, {.n = 6}), PastLimit);
  EXPECT_THROW(surrogate_from({{"loss", "0"}, {"subject_to", "max(u[1], u[2]) >= 1"}}, {.n = 2}), BadInput);
}

TEST(Parameters, AreReadAsListsAndRanges) {
  const auto values = [](const std::string& text) {
    Snapper snap;
    std::vector<std::string> all;
    for (const auto& [name, numbers] : read_parameters({text}, snap)) all.push_back(name + ": " + joined(numbers));
    return joined(all);
  };
  expect_cases(values, {{"G = 0.5", "g: 1/2"},
                        {"g=0,1/4,-1", "g: 0 1/4 -1"},
                        {"g=0..1:0.4,2", "g: 0 2/5 4/5 2"},
                        {"a=-1..1,b_2=3", "a: -1 0 1 b_2: 3"},
                        {"1/2", "bad: `set` '1/2': it needs a name"},
                        {"g=", "bad: `set` 'g=': a number is missing"},
                        {"g=1,g=2", "bad: `set` 'g=1,g=2': g is set twice"},
                        {"k=2", "bad: `set` 'k=2': k and n get their values"},
                        {"u1=2", "bad: `set` 'u1=2': u1 has a meaning"},
                        {"2g=2", "bad: `set` '2g=2': '2g' is no name"},
                        {"g=0..1/2", "bad: `set` 'g=0..1/2': a range is FROM..TO:STEP"},
                        {"g=0..1:0", "bad: `set` 'g=0..1:0': a range must rise"},
                        {"g=0..1:1e-9", "limit: `set` 'g=0..1:1e-9': there are more values"}});
}

}  // namespace
}  // namespace lovasz::reading_tests
