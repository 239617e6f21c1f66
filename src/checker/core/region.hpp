// The cells of a link: sets of scores that are cut out by linear inequalities, some of them strict. Both backends find
// theirs in this way (lemmas `vertices` and `cell-obligations`).
#pragma once

#include <algorithm>
#include <utility>

#include "cone.hpp"

namespace lovasz::checker {

/// The form is positive if `strict`, and else not negative.
struct Halfspace {
  Integers form;
  bool strict = false;

  Halfspace negation() const { return {opposite(form), !strict}; }
};

/// A cell that is not empty. It is kept as its closure, in which every inequality is weak, and a list of the strict
/// ones.
struct Region {
  Cone closure;
  Work* work;
  std::vector<Integers> strict = {};

  /// Keeps the part in the halfspace, and says whether any is left. If none is, the region must not be used again.
  bool narrow(const Halfspace& side) {
    work->spend(16 * strict.size());
    const Cone::Range range = closure.range(side.form, *work);
    if (side.strict && !range.positive) return false;
    if (side.strict) strict.push_back(side.form);
    if (!range.negative) return true;
    closure = closure.cut(side.form, *work);
    // A strict form that is positive at every ray is positive at every score of the closure, so it can be forgotten.
    std::erase_if(strict, [&](const Integers& form) {
      work->spend(closure.rays().size() * form.size(), bits(form));
      return std::ranges::all_of(closure.rays(), [&](const auto& ray) { return inner(form, ray->x) > 0; });
    });
    // No strict form is negative anywhere on the closure. So if each is positive at some score, all of them are
    // positive at the mean of those scores, and the cell is not empty.
    return closure.has_point() &&
           std::ranges::all_of(strict, [&](const Integers& form) { return closure.range(form, *work).positive; });
  }
};

/// Splits a set of scores among `count` rules, where the first rule whose conditions all hold wins. For each part that
/// rule i wins it calls visit(part, i), and for each that no rule matches, visit(part, count). `conditions_of(i)` lists
/// the conditions of rule i. Where a condition is the first of its rule to fail, that part goes on to the next rule.
/// A part in which the rule holds nowhere goes on whole.
///
/// Part is any copyable type that stands for a set of scores, with a `narrow` like Region's, and each condition must
/// have a `negation`.
template <class Part, class ConditionsOf, class Visit>
void split_by_first_match(const Part& whole, std::size_t count, const ConditionsOf& conditions_of, const Visit& visit) {
  std::vector<std::pair<Part, std::size_t>> open = {{whole, 0}};
  while (!open.empty()) {
    Part part = std::move(open.back().first);
    const std::size_t rule = open.back().second;
    open.pop_back();
    if (rule == count) {
      visit(part, rule);
      continue;
    }
    const auto& conditions = conditions_of(rule);
    if (Part holds = part;
        !std::ranges::all_of(conditions, [&](const auto& condition) { return holds.narrow(condition); })) {
      open.emplace_back(std::move(part), rule + 1);
      continue;
    }
    for (const auto& condition : conditions) {
      if (Part fails = part; fails.narrow(condition.negation())) open.emplace_back(std::move(fails), rule + 1);
      part.narrow(condition);
    }
    visit(part, rule);
  }
}

}  // namespace lovasz::checker
