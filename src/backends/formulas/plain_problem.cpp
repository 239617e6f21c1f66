// Whatever the kernel has a name for goes by that name, so that its verdict is about the hinge and the links of the
// Lean theorems. The rest is spelt out.
#include "lovasz/backends/formulas/plain_problem.hpp"

#include <algorithm>
#include <utility>

#include "lovasz/base/errors.hpp"
#include "lovasz/problem/cells.hpp"

namespace lovasz::plain {
namespace {

using piecewise::Expression;
using piecewise::Tops;

Json times(const Rational& weight, Json term) {
  return weight == 1 ? std::move(term) : Json::array({"scale", weight.get_str(), std::move(term)});
}

Json sum_of(const Rational& constant, std::vector<Json> terms) {
  if (constant != 0 || terms.empty()) terms.insert(terms.begin(), constant.get_str());
  if (terms.size() == 1) return std::move(terms[0]);
  terms.insert(terms.begin(), "sum");
  return terms;
}

Json compared_with_zero(Json left, bool strict) { return Json::array({std::move(left), strict ? ">" : ">=", "0"}); }

Link report_named(const std::string& name) { return {Json::array({"report", name}), name, {}}; }

Link of_rules(std::vector<Rule> rules, bool first_match) {
  if (rules.size() == 1 && rules[0].conditions.empty()) return std::move(rules[0].then);
  Json all = Json::array({first_match ? "first" : "any"});
  for (const Rule& rule : rules) all.push_back({{"if", rule.written}, {"then", rule.then.written}});
  return {std::move(all), "", std::move(rules), first_match};
}

/// The format has no names for tops, so each is written out wherever it is used.
class Spelling {
 public:
  explicit Spelling(const Tops& tops) : tops_(tops) {}

  Json of(const Expression& expression) {
    Rational constant;
    std::vector<Json> terms;
    for (const auto& [term, weight] : expression.weights()) {
      if (++terms_ > most_terms)
        throw PastLimit("in a plain certificate, the formulas would be past the limit of {} terms", most_terms);
      if (term == 0) constant = weight;
      if (term != 0) terms.push_back(times(weight, tops_.is_top(term) ? of(tops_.at(term)) : Json::array({"u", term})));
    }
    return sum_of(constant, std::move(terms));
  }

  Rule rule(const piecewise::Inequalities& conditions, Link then) {
    Json all = Json::array();
    for (const piecewise::Inequality& one : conditions) all.push_back(compared_with_zero(of(one.left), one.strict));
    return {std::move(all), conditions, std::move(then)};
  }

 private:
  static constexpr std::size_t most_terms = 1'000'000;

  Json of(const piecewise::Top& top) {
    Json all = top.count == 1 ? Json::array({"max"}) : Json::array({"top", top.count});
    for (const Expression& argument : top.arguments) all.push_back(of(argument));
    return all;
  }

  const Tops& tops_;
  std::size_t terms_ = 0;
};

Link link_on_formulas(const piecewise::LinkFormulas& link) {
  Spelling spelling(link.tops());
  std::vector<Rule> rules;
  for (const piecewise::FormulaRule& rule : link.rules()) {
    std::vector<Rule> options;
    options.reserve(rule.options.size());
    for (const auto& [conditions, report] : rule.options)
      options.push_back(spelling.rule(conditions, report_named(report)));
    rules.push_back(spelling.rule(rule.conditions, of_rules(std::move(options), false)));
  }
  return of_rules(std::move(rules), true);
}

/// The conditions as they are written, and with these expressions for m_j and for the clipped u_i.
Rule clipped_rule(const std::vector<Condition>& conditions, const std::function<Expression(int)>& magnitude,
                  const std::vector<Expression>& clipped, Link then) {
  Rule made{Json::array(), {}, std::move(then)};
  for (const Condition& condition : conditions) {
    Expression left(condition.constant);
    std::vector<Json> terms;
    for (const auto& [j, weight] : condition.m) {
      left += weight * magnitude(j);
      terms.push_back(times(weight, Json::array({"m", j})));
    }
    for (const auto& [i, weight] : condition.u) {
      left += weight * clipped.at(i);
      terms.push_back(times(weight, Json::array({"clip", i})));
    }
    made.written.push_back(compared_with_zero(sum_of(condition.constant, std::move(terms)), condition.strict));
    made.conditions.push_back({left, condition.strict});
  }
  return made;
}

bool has_rules(const lovasz::Link& link) { return link.kind() == lovasz::Link::Kind::rules; }

/// Nothing unless the link reads only magnitudes, and always keeps signs.
std::optional<Link> link_on_magnitudes(const lovasz::Link& link) {
  std::vector<Rule> rules;
  for (const Cell& cell : cells_or_rules(link)) {
    const int* count = std::get_if<int>(&cell.outcome);
    const auto reads_a_score = [](const Condition& condition) { return !condition.u.empty(); };
    if (count == nullptr || cell.is_local() || std::ranges::any_of(cell.conditions, reads_a_score)) return std::nullopt;
    rules.push_back(clipped_rule(cell.conditions, piecewise::coordinate, {}, report_named(std::to_string(*count))));
  }
  return of_rules(std::move(rules), has_rules(link));
}

/// A built-in that keeps signs.
Json name_written(const lovasz::Link& link) {
  Json name = Json::array({std::string(link.family())});
  if (link.uses_gaps()) name.push_back(link.epsilon().get_str());
  if (link.uses_tau()) name.push_back(link.tau().get_str());
  return name;
}

/// The hinge's links, which see only the clipped score.
class ClippedLinks {
 public:
  ClippedLinks(const Predictor& predictor, const piecewise::LossMatrix& target)
      : tops(predictor.link.k()), predictor_(predictor), k_(predictor.link.k()), clipped_(1, Expression(1)) {
    for (const Expression& u : tops.coordinates()) {
      clipped_.push_back(tops.min({Expression(1), tops.max({Expression(-1), u})}));
      sizes_.push_back(tops.abs(clipped_.back()));
    }
    const std::string nothing(k_, '0');
    if (const auto row = target.find(nothing); row && target.reports[*row] != nothing) reject_ = target.reports[*row];
  }

  Link link() {
    const lovasz::Link& link = predictor_.link;
    const std::vector<Cell> cells = cells_or_rules(link);
    if (has_rules(link) && (predictor_.replace || std::ranges::any_of(cells, &Cell::is_local)))
      return by_simplex(cells);

    std::vector<Rule> rules;
    for (const Cell& cell : cells) {
      const int* count = std::get_if<int>(&cell.outcome);
      rules.push_back(rule(cell.conditions, count && *count > 0 ? keep(*count) : fixed(cell.outcome)));
    }
    Link whole = of_rules(std::move(rules), has_rules(link));
    if (!has_rules(link) && (!reject_ || link.kind() == lovasz::Link::Kind::sign)) whole.written = name_written(link);
    return whole;
  }

  Tops tops;

 private:
  Rule rule(const std::vector<Condition>& conditions, Link then) {
    return clipped_rule(
        conditions, [&](int j) { return tops.sorted(j, sizes_); }, clipped_, std::move(then));
  }

  Link report(const std::string& name) const {
    return report_named(reject_ && name == std::string(k_, '0') ? *reject_ : name);
  }

  /// An outcome that is the same in every simplex.
  Link fixed(const Outcome& outcome) const {
    return std::holds_alternative<int>(outcome) && !reject_ ? keep(0) : report(name_of(outcome, Simplex::standard(k_)));
  }

  /// A tight link looks at the signs of the abstentions too.
  Link keep(int count) const {
    Link link{Json::array({"keep", count}), "", {}};
    for (auto [conditions, name] : piecewise::kept_signs(k_, count)) {
      for (piecewise::Inequality& condition : conditions) condition.left = substituted(condition.left, clipped_);
      link.rules.push_back({Json(), std::move(conditions), predictor_.replace ? replaced(Report(name)) : report(name)});
    }
    return link;
  }

  Link replaced(const Report& kept) const {
    Link link;
    for (const Label& signs : all_labels(k_)) {
      piecewise::Inequalities conditions;
      for (int i = 0; i < k_ && kept[i] != -signs[i]; ++i) conditions.push_back({Rational(signs[i]) * clipped_[i + 1]});
      if (std::cmp_equal(conditions.size(), k_))
        link.rules.push_back({Json(), std::move(conditions), report(predictor_.replace(kept, signs).text())});
    }
    return link;
  }

  static std::vector<Condition> walls_of(const Simplex& simplex) {
    std::vector<Condition> walls;
    for (const int i : simplex.order) {
      if (!walls.empty()) walls.back().u[i + 1] = -simplex.signs[i];
      walls.emplace_back().u[i + 1] = simplex.signs[i];
    }
    return walls;
  }

  /// Where the rules depend on the simplex, the link allows what they give in each that holds the score.
  Link by_simplex(const std::vector<Cell>& cells) {
    require_few_elements(k_, most_elements_by_tree, " of this link");
    std::vector<Rule> simplices;
    for (const Simplex& simplex : simplices_up_to(k_, false, false)) {
      std::vector<Rule> rules;
      for (const Cell& cell : cells) {
        if (!cell.applies_in(simplex)) continue;
        const std::string name = predictor_.replace
                                     ? predictor_.tightened(report_of(cell.outcome, simplex), simplex).text()
                                     : name_of(cell.outcome, simplex);
        rules.push_back(rule(cell.conditions, report(name)));
      }
      simplices.push_back(rule(walls_of(simplex), of_rules(std::move(rules), true)));
    }
    return of_rules(std::move(simplices), false);
  }

  const Predictor& predictor_;
  int k_;
  /// The term 1, and then each coordinate.
  std::vector<Expression> clipped_;
  std::vector<Expression> sizes_;
  /// What the target calls the report that abstains on everything, if that is another name.
  std::optional<std::string> reject_;
};

/// Tops that bend at u_i = 0, u_i = ±1 and u_i = ±u_j.
Tops hinge_chambers(int k) {
  Tops tops(k);
  std::vector<Expression> before{Expression(), Expression(1)};
  for (const Expression& u : tops.coordinates()) {
    for (const Expression& other : before) {
      tops.abs(u - other);
      tops.abs(u + other);
    }
    before.push_back(u);
  }
  return tops;
}

Json hinge_written(const SetFunction& f) {
  if (f.name && f.name->name == "jaccard") return "jaccard";
  Json table;
  for (const Label& y : all_labels(f.k())) {
    for (Subset set = 0; set < single(f.k()); ++set) table[y.text()].push_back(f(set, pack(y).plus).get_str());
  }
  return table;
}

/// One for each label that may dominate, with the condition's own order of the labels.
std::vector<System> systems_of(const general::Given& given) {
  const auto at_least = [&](std::size_t y, int sign, const Rational& least) {
    std::vector<Rational> g(given.labels().size(), -least);
    g[y] += sign;
    return scale(g);
  };
  System common = given.forms();
  for (std::size_t y = 0; y < given.labels().size(); ++y) {
    if (!given.may_occur(y)) common.push_back(at_least(y, -1, 0));
  }
  std::vector<System> systems;
  for (const general::Given::Case& label : given.cases()) {
    System& system = systems.emplace_back(common);
    for (const general::Given::Clause& clause : given.clauses()) {
      if (const auto* dominant = std::get_if<general::Given::Dominant>(&clause))
        system.push_back(at_least(label.value(), 1, dominant->least));
    }
  }
  return systems;
}

/// The hinge's conditions number the labels by their bits, and a certificate in the order in which they are printed.
Scaled in_order_of(const piecewise::Names& labels, const Scaled& g, const piecewise::Names& own) {
  Scaled moved{{}, g.denominator};
  for (const std::string& y : labels)
    moved.numerators.push_back(g.numerators.at(std::ranges::find(own, y) - own.begin()));
  return moved;
}

/// The kernel's `top` names the labels by their numbers.
bool is_numbered(const piecewise::Names& labels, std::size_t dimension) {
  std::size_t number = 0;
  return labels.size() == dimension &&
         std::ranges::all_of(labels, [&](const std::string& label) { return label == std::to_string(++number); });
}

}  // namespace

Json written(std::span<const Rational> numbers) {
  Json all = Json::array();
  for (const Rational& x : numbers) all.push_back(x.get_str());
  return all;
}

Json written(const Scaled& numbers) {
  Json all = Json::array();
  for (std::size_t i = 0; i < numbers.numerators.size(); ++i) all.push_back(numbers[i].get_str());
  return all;
}

std::vector<Simplex> simplices_up_to(int k, bool flips, bool permutations) {
  std::vector<Simplex> all;
  std::vector<int> order = Simplex::standard(k).order;
  do {
    for (const Label& signs : flips ? std::vector{Label(k, 1)} : all_labels(k)) all.push_back({order, signs});
  } while (!permutations && std::ranges::next_permutation(order).found);
  return all;
}

void require_few_elements(int k, int most, const char* what) {
  if (k > most) throw PastLimit("k = {} is past the limit of {} for a plain certificate{}", k, most, what);
}

Subject::Subject(const Problem& given)
    : problem(given),
      written{{"format", "lovasz-plain-certificate"}, {"version", 2}, {"dimension", given.dimension()}},
      chambers(1) {
  if (problem.is_hinge()) {
    const SetFunction& f = problem.function().value();
    require_few_elements(f.k(), most_elements, "");
    written["hinge"] = hinge_written(f);
    chambers = hinge_chambers(f.k());
    losses = [f, all = all_labels(f.k())](const Score& u) {
      std::vector<Rational> z(all.size());
      std::ranges::transform(all, z.begin(), [&](const Label& y) { return hinge_loss(f, u, y); });
      return z;
    };
    labels = problem.labels();
    return;
  }
  const Surrogate& surrogate = problem.formulas();
  if (surrogate.dimension() > most_coordinates) {
    throw PastLimit("the dimension {} is past the limit of {} for a plain certificate", surrogate.dimension(),
                    most_coordinates);
  }
  written["labels"] = labels = surrogate.labels();
  domain = surrogate.domain();
  chambers = surrogate.tops();
  losses = [circuit = piecewise::Circuit(chambers, surrogate.losses())](const Score& u) {
    const Scaled scaled = circuit(u);
    std::vector<Rational> z(scaled.numerators.size());
    for (std::size_t y = 0; y < z.size(); ++y) z[y] = scaled[y];
    return z;
  };
  Spelling spelling(chambers);
  for (const Expression& loss : surrogate.losses()) written["surrogate"].push_back(spelling.of(loss));
  for (const Expression& wall : domain) written["domain"].push_back(compared_with_zero(spelling.of(wall), false));
}

Question::Question(const Subject& subject, const Target& judge, const general::Given& condition)
    : target(subject.problem.matrix_of(judge)),
      own(subject.problem.is_hinge() ? judge.own() : std::nullopt),
      given(systems_of(condition)),
      link_tops(subject.dimension()) {
  if (own) written["target"] = name_of(*own);
  for (std::size_t r = 0; !own && r < target.reports.size(); ++r)
    written["target"].push_back({{"report", target.reports[r]}, {"losses", plain::written(target.losses[r])}});
  for (System& system : given) {
    Json& rows = written["given"].emplace_back(Json::array());
    for (Scaled& g : system) {
      g = in_order_of(subject.labels, g, condition.labels());
      rows.push_back(plain::written(g));
    }
  }
}

Question::Question(const Subject& subject, const Target& judge, const general::Given& condition,
                   const Predictor& predictor)
    : Question(subject, judge, condition) {
  using Kind = lovasz::Link::Kind;
  const lovasz::Link& given_link = predictor.link;
  const Kind kind = given_link.kind();
  const bool sees_clipped = given_link.uses_gaps() || kind == Kind::threshold || kind == Kind::bep ||
                            kind == Kind::largest_share || subject.problem.is_hinge();
  if (sees_clipped) {
    ClippedLinks clipped(predictor, target);
    link = clipped.link();
    link_tops = clipped.tops;
  } else {
    const piecewise::LinkFormulas formulas = as_formulas(given_link, subject.problem.formulas(), &target);
    link = link_on_formulas(formulas);
    link_tops = formulas.tops();
    if (kind == Kind::sign) link.written = name_written(given_link);
    if ((kind == Kind::argmax || kind == Kind::top) && is_numbered(subject.labels, subject.dimension()))
      link.written = Json::array({"top", given_link.tau().get_num().get_si()});
  }
  written["link"] = link.written;
  tight = predictor.replace && !has_rules(given_link);
  if (!own || predictor.replace) return;
  on_magnitudes = link_on_magnitudes(given_link);
  if (own == OwnLoss::abstain) known_constant = given_link.constant_for_every_f();
}

}  // namespace lovasz::plain
