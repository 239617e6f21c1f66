// Naming a link, and applying it to one score.
#include "lovasz/model/link.hpp"

#include <algorithm>
#include <array>

#include "lovasz/support/errors.hpp"

namespace lovasz {
namespace {

/// In the order of Link::Kind.
constexpr std::array<std::string_view, 9> link_families{
    "least-abstain", "most-abstain", "envelope", "largest-gap", "gap-near", "threshold", "bep", "sign", "rules"};

void check_parameters(const Link& link) {
  if (link.uses_gaps() && (link.epsilon <= 0 || link.epsilon * 2 * link.k > 1)) {
    throw BadInput("epsilon is {}, and must be above 0 and at most 1/(2k) = 1/{}", link.epsilon.get_str(), 2 * link.k);
  }
  if (link.kind == Link::Kind::gap_near) {
    if (sgn(link.tau) < 0 || link.tau > 1) throw BadInput("{}: the parameter must be from 0 to 1", link.name());
  } else if (link.uses_tau() && (sgn(link.tau) <= 0 || link.tau >= 1)) {
    throw BadInput("{}: the parameter must be strictly between 0 and 1", link.name());
  }
}

/// The j that a link that looks at gaps keeps.
int chosen_gap(const Link& link, const Magnitudes& m) {
  const Rational top = 1 + link.epsilon;
  const Rational bottom = -link.epsilon;
  const Rational wide = 2 * link.epsilon;
  const auto a = [&](int j) -> const Rational& { return j == 0 ? top : j > link.k ? bottom : m[j]; };

  int chosen = -1;
  Rational best;
  Rational gap;
  for (int step = 0; step <= link.k; ++step) {
    const int j = link.kind == Link::Kind::most_abstain ? step : link.k - step;
    gap = a(j) - a(j + 1);
    if (gap < wide) continue;
    if (link.kind != Link::Kind::largest_gap && link.kind != Link::Kind::gap_near) return j;
    const Rational merit =
        link.kind == Link::Kind::largest_gap ? gap : Rational(-abs((a(j) + a(j + 1)) / 2 - link.tau));
    if (chosen < 0 || merit > best) {
      chosen = j;
      best = merit;
    }
  }
  return chosen;
}

Outcome outcome_at(const Link& link, const Simplex& simplex, const Magnitudes& m) {
  if (link.uses_gaps()) return chosen_gap(link, m);
  if (link.kind == Link::Kind::sign) return link.k;
  if (link.kind == Link::Kind::bep) return m[link.k] > link.tau ? link.k : 0;
  if (link.kind == Link::Kind::threshold) {
    return static_cast<int>(std::count_if(m.begin() + 1, m.end(), [&](const Rational& x) { return x >= link.tau; }));
  }
  for (const Rule& rule : link.rules) {
    if (std::ranges::all_of(rule.conditions, [&](const Condition& c) { return c.holds(simplex, m); }))
      return rule.outcome;
  }
  refuse_unmatched(simplex.point(m));
}

}  // namespace

Condition Condition::negated() const {
  Condition opposite{-constant, m, u, !strict};
  for (auto& [i, coefficient] : opposite.m) coefficient = -coefficient;
  for (auto& [i, coefficient] : opposite.u) coefficient = -coefficient;
  return opposite;
}

Rational Condition::value(const Simplex& simplex, const Magnitudes& magnitudes) const {
  Rational sum = constant;
  for (const auto& [j, coefficient] : m) sum += coefficient * magnitudes[j];
  if (u.empty()) return sum;
  const Score point = simplex.point(magnitudes);
  for (const auto& [i, coefficient] : u) sum += coefficient * point[i - 1];
  return sum;
}

bool Condition::holds(const Simplex& simplex, const Magnitudes& magnitudes) const {
  return sgn(value(simplex, magnitudes)) >= (strict ? 1 : 0);
}

Report report_of(const Outcome& outcome, const Simplex& simplex) {
  const int* keep = std::get_if<int>(&outcome);
  return keep != nullptr ? simplex.vertex(*keep) : std::get<Report>(outcome);
}

std::optional<Link> Link::named(std::string_view text, int k, const std::optional<Rational>& epsilon) {
  const std::size_t colon = text.find(':');
  const auto* const found = std::find(link_families.begin(), link_families.end() - 1, text.substr(0, colon));
  if (found == link_families.end() - 1) return std::nullopt;

  Link link;
  link.kind = static_cast<Kind>(found - link_families.begin());
  link.k = k;
  if (link.uses_tau() && colon == std::string_view::npos) throw BadInput("{0} needs a parameter, as in {0}:1/2", text);
  if (!link.uses_tau() && colon != std::string_view::npos) throw BadInput("{} takes no parameter", *found);
  if (epsilon && !link.uses_gaps()) throw BadInput("{} has no epsilon", *found);
  if (link.uses_tau()) link.tau = parse_number(text.substr(colon + 1));
  if (link.uses_gaps()) link.epsilon = epsilon.value_or(ratio(1, 2 * k));
  check_parameters(link);
  return link;
}

std::string_view Link::family() const { return link_families.at(static_cast<std::size_t>(kind)); }

std::string Link::name() const {
  return uses_tau() ? fmt::format("{}:{}", family(), tau.get_str()) : std::string(family());
}

bool Link::symmetric() const {
  return std::ranges::all_of(rules, [](const Rule& rule) {
    return std::holds_alternative<int>(rule.outcome) &&
           std::ranges::all_of(rule.conditions, [](const Condition& c) { return c.u.empty(); });
  });
}

Report Link::apply(const Simplex& simplex, const Magnitudes& m) const {
  return report_of(outcome_at(*this, simplex, m), simplex);
}

Report Link::apply(const Score& u) const {
  const Simplex simplex = Simplex::around(u);
  return apply(simplex, simplex.magnitudes(u));
}

void refuse_unmatched(const Score& u) {
  std::string score;
  for (const Rational& x : u) score += (score.empty() ? "" : ",") + x.get_str();
  throw BadInput("no rule matches the score {}; end the rules with one that has no condition, such as {{\"keep\": 0}}",
                 score);
}

}  // namespace lovasz
