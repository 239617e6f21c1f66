// From a shape to the names of its labels, and back.
#include "lovasz/problem/label_shape.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"

namespace lovasz::piecewise {
namespace {

/// Empty unless the name is positive numbers with `_` between them.
std::vector<int> numbers_in(const std::string& name) {
  std::vector<int> numbers;
  const char* const end = name.data() + name.size();
  for (const char* next = name.data();; ++next) {
    next = std::from_chars(next, end, numbers.emplace_back()).ptr;
    if (numbers.back() < 1 || (next != end && *next != '_')) return {};
    if (next == end) return numbers;
  }
}

/// In floating point, which is exact near any limit, and cannot overflow.
double count_of(const LabelShape& shape) {
  if (shape.kind == LabelShape::Kind::orders) return std::round(std::tgamma(shape.values + 1.0));
  return std::round(std::pow(shape.values, std::max(shape.parts, 1)));
}

}  // namespace

std::string name_of_entries(const std::vector<int>& entries) { return fmt::to_string(fmt::join(entries, "_")); }

std::vector<std::vector<int>> all_orders(int n) {
  if (count_of(LabelShape::orders(n)) > limit::target_reports)
    throw PastLimit("there are more orders of {} items than the limit of {}", n, limit::target_reports);
  std::vector<int> places(n);
  std::iota(places.begin(), places.end(), 1);
  std::vector<std::vector<int>> all{places};
  while (std::next_permutation(places.begin(), places.end())) all.push_back(places);
  return all;
}

LabelShape LabelShape::of(const Names& labels) {
  const auto all_have = [&](const LabelShape& shape) {
    return std::ranges::all_of(labels, [&](const std::string& y) {
      const std::vector<int> found = shape.entries(y);
      return !found.empty() && std::ranges::count(found, 0) == 0;
    });
  };
  const LabelShape of_signs = signs(static_cast<int>(labels.front().size()));
  if (all_have(of_signs)) return of_signs;
  LabelShape of_sites = sites(static_cast<int>(numbers_in(labels.front()).size()), 0);
  for (const std::string& y : labels) {
    for (const int c : numbers_in(y)) of_sites.values = std::max(of_sites.values, c);
  }
  const bool fits = of_sites.parts > 1 && of_sites.values <= limit::labels && all_have(of_sites);
  return fits ? of_sites : classes(static_cast<int>(labels.size()));
}

Names LabelShape::labels() const {
  if (count_of(*this) > limit::labels || parts > limit::labels)
    throw PastLimit("there are more labels than the limit of {}", limit::labels);
  if (kind == Kind::signs) return sorted_labels(parts);
  Names names;
  if (kind == Kind::orders) {
    std::ranges::transform(all_orders(values), std::back_inserter(names), name_of_entries);
    return names;
  }
  std::vector<int> label(std::max(parts, 1), 1);
  while (true) {
    names.push_back(name_of_entries(label));
    auto site = label.rbegin();
    for (; site != label.rend() && *site == values; ++site) *site = 1;
    if (site == label.rend()) return names;
    ++*site;
  }
}

std::vector<int> LabelShape::entries(const std::string& name) const {
  std::vector<int> found;
  if (kind != Kind::signs) {
    found = numbers_in(name);
  } else if (name.find_first_not_of("+0-") == std::string::npos) {
    for (const char sign : name) found.push_back(sign == '+' ? 1 : sign == '-' ? -1 : 0);
  }
  return std::ssize(found) == parts ? found : std::vector<int>();
}

int LabelShape::usual_dimension() const {
  return kind == Kind::signs ? parts : kind == Kind::sites ? parts * values : values;
}

}  // namespace lovasz::piecewise
