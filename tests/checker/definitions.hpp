// Slow, obvious definitions in rationals, and seeded random functions, to hold the checker's fast paths against.
#pragma once

#include <gmpxx.h>

#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <random>

#include "support.hpp"

namespace lovasz::checker::tests {

using Number = mpq_class;
using Numbers = std::vector<Number>;
using Chances = std::map<std::string, Number>;

inline Number fraction(long above, long below) { return Number(above) / below; }

/// All strings of length k over some signs, in the order of lists.
inline std::vector<std::string> words(int k, const std::string& signs) {
  if (k == 0) return {""};
  std::vector<std::string> all;
  for (const std::string& start : words(k - 1, signs)) {
    for (const char sign : signs) all.push_back(start + sign);
  }
  return all;
}

inline Json strings(const Numbers& numbers) {
  Json list = Json::array();
  for (const Number& x : numbers) list.push_back(x.get_str());
  return list;
}

inline Json strings(const Chances& weights) {
  Json object = Json::object();
  for (const auto& [key, weight] : weights) object[key] = weight.get_str();
  return object;
}

/// A family as a full table, with the way in which a certificate writes it.
struct Family {
  int k;
  std::map<std::string, Numbers> rows;
  Json written;

  Family(int size, const std::function<Number(unsigned, const std::string&)>& f, Json form)
      : k(size), written(std::move(form)) {
    for (const std::string& y : words(k, "+-")) {
      for (unsigned set = 0; set < 1U << k; ++set) rows[y].push_back(f(set, y));
    }
    written["k"] = k;
    if (written.size() == 1) written = by_label();
  }

  Json by_label() const {
    Json function = {{"k", k}};
    for (const auto& [y, row] : rows) function["by_label"][y] = strings(row);
    return function;
  }

  Number abstain(const std::string& v, const std::string& y) const {
    unsigned wrong = 0;
    unsigned not_right = 0;
    for (int i = 0; i < k; ++i) {
      if (v[i] != y[i]) not_right |= 1U << i;
      if (v[i] != y[i] && v[i] != '0') wrong |= 1U << i;
    }
    return rows.at(y)[wrong] + rows.at(y)[not_right];
  }

  Number abstain(const std::string& v, const Chances& p) const {
    Number risk;
    for (const auto& [y, chance] : p) risk += chance * abstain(v, y);
    return risk;
  }

  /// The Lovász extension as an integral over thresholds.
  Number hinge(const Numbers& u, const Chances& p) const {
    Number risk;
    for (const auto& [y, chance] : p) {
      Numbers x;
      for (int i = 0; i < k; ++i) x.emplace_back(1 - u[i] * (y[i] == '+' ? 1 : -1));
      Numbers levels = x;
      std::ranges::sort(levels);
      Number reached;
      for (const Number& level : levels) {
        if (level <= reached) continue;
        unsigned set = 0;
        for (int i = 0; i < k; ++i) set |= x[i] >= level ? 1U << i : 0;
        risk += chance * (level - reached) * rows.at(y)[set];
        reached = level;
      }
    }
    return risk;
  }
};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int below(int n) { return static_cast<int>(engine_() % n); }

  /// A polymatroid in one of the five forms, by number. Loops, ties and f ≡ 0 all occur, and a quarter are past 64
  /// bits.
  Family family(int k, int form) {
    const Number unit = below(4) == 0 ? Number("100000000000000000000003/7") : fraction(1, 1 + below(3));
    if (form == 0) {
      const int cap = below(k + 1);
      const int slope = below(2);
      return by_counts(
          k, true, [=](int, int fn, int fp) { return Number(unit * (std::min(fn + fp, cap) + slope * (fn + fp))); });
    }
    if (form == 1) {
      std::vector<std::array<int, 3>> terms(k + 1);
      for (auto& term : terms) term = {below(3), below(3), below(2 * k)};
      return by_counts(k, false, [=](int positives, int fn, int fp) {
        return Number(unit * std::min(terms[positives][0] * fn + terms[positives][1] * fp, terms[positives][2]));
      });
    }
    if (form == 2) {
      Numbers weights;
      for (int i = 0; i < k; ++i) weights.emplace_back(unit * below(4));
      return {
          k, [&](unsigned set, const std::string&) { return sum_over(set, weights); }, {{"weights", strings(weights)}}};
    }
    std::map<std::string, Numbers> rows;
    const Numbers plain = table(k, unit);
    for (const std::string& y : words(k, "+-")) rows[y] = form == 3 ? plain : table(k, unit);
    return {k, [&](unsigned set, const std::string& y) { return rows[y][set]; },
            form == 3 ? Json{{"values", strings(plain)}} : Json()};
  }

  Chances distribution(int k, int draws) {
    const std::vector<std::string> labels = words(k, "+-");
    Chances p;
    for (int i = 0; i < draws; ++i) p[labels[below(1 << k)]] += fraction(1, draws);
    return p;
  }

 private:
  static Number sum_over(unsigned set, const Numbers& weights) {
    Number sum;
    for (std::size_t i = 0; i < weights.size(); ++i) sum += (set >> i & 1) * weights[i];
    return sum;
  }

  static Family by_counts(int k, bool by_size, const std::function<Number(int, int, int)>& f) {
    Json table;
    for (int positives = 0; positives <= k; ++positives) {
      for (int fn = 0; fn <= positives; ++fn) {
        for (int fp = 0; fp <= k - positives; ++fp) table[positives][fn][fp] = f(positives, fn, fp).get_str();
      }
    }
    const auto value = [&](unsigned set, const std::string& y) {
      int fn = 0;
      for (int i = 0; i < k; ++i) fn += (set >> i & 1) && y[i] == '+' ? 1 : 0;
      return f(std::ranges::count(y, '+'), fn, std::popcount(set) - fn);
    };
    return {k, value, by_size ? Json{{"by_size", table[0][0]}} : Json{{"by_counts", table}}};
  }

  /// A sum of two capped modular functions.
  Numbers table(int k, const Number& unit) {
    Numbers values(1U << k);
    for (int term = 0; term < 2; ++term) {
      Numbers weights;
      for (int i = 0; i < k; ++i) weights.emplace_back(below(3));
      const Number cap = below(5);
      for (unsigned set = 0; set < values.size(); ++set) values[set] += unit * std::min(cap, sum_over(set, weights));
    }
    return values;
  }

  std::mt19937 engine_;
};

/// Each signed order of 1..k.
inline std::vector<std::vector<int>> signed_orders(int k) {
  std::vector<std::vector<int>> all;
  std::vector<int> order(k);
  std::iota(order.begin(), order.end(), 1);
  do {
    for (unsigned flips = 0; flips < 1U << k; ++flips) {
      std::vector<int>& simplex = all.emplace_back(order);
      for (int j = 0; j < k; ++j) simplex[j] *= flips >> j & 1 ? -1 : 1;
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return all;
}

}  // namespace lovasz::checker::tests
