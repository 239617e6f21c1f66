// An argument may win if it is at least the K-th largest, and may lose if it is at most the next.
#include "standing.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace lovasz::piecewise {

Standing::Standing(const Circuit& circuit, Cone::Vector at) : bits_(2 * circuit.arguments) {
  Cone::Vector values;
  Cone::Vector ranked;
  for (const Circuit::Gate& gate : circuit.gates) {
    values.clear();
    for (const Circuit::Sum& argument : gate.arguments) values.push_back(Circuit::value_of(argument, at));
    ranked = values;
    const auto next = ranked.begin() + static_cast<std::ptrdiff_t>(gate.count);
    std::nth_element(ranked.begin(), next, ranked.end(), std::greater());
    const Integer& last_winner = *std::min_element(ranked.begin(), next);
    for (std::size_t i = 0; i < values.size(); ++i) {
      bits_[2 * (gate.first_argument + i)] = values[i] >= last_winner;
      bits_[2 * (gate.first_argument + i) + 1] = values[i] <= *next;
    }
    at.push_back(std::accumulate(ranked.begin(), next, Integer(0)));
  }
}

std::size_t Standing::sure_winners(const Circuit::Gate& gate) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < gate.arguments.size(); ++i) count += may_lose(gate, i) ? 0 : 1;
  return count;
}

bool Standing::decides(const Circuit::Gate& gate) const {
  std::size_t possible = 0;
  for (std::size_t i = 0; i < gate.arguments.size(); ++i) {
    if (!may_win(gate, i) && !may_lose(gate, i)) return false;
    possible += may_win(gate, i) ? 1 : 0;
  }
  return sure_winners(gate) <= gate.count && gate.count <= possible;
}

Forms::Forms(std::size_t dimension) {
  for (std::size_t i = 0; i <= dimension; ++i) terms.emplace_back(dimension + 1)[i] = 1;
}

Cone::Vector Forms::of(const Circuit::Sum& sum) const {
  Cone::Vector form(terms.front().size());
  for (const auto& [term, weight] : sum) {
    if (term < form.size()) form[term] += weight;
    for (std::size_t i = 0; term >= form.size() && i < form.size(); ++i) form[i].add_product(weight, terms[term][i]);
  }
  return form;
}

void Forms::extend(const Circuit& circuit, const Standing& standing, std::size_t end) {
  while (tops() < end) {
    const Circuit::Gate& gate = circuit.gates[tops()];
    std::size_t places_left = gate.count - standing.sure_winners(gate);
    Cone::Vector sum(terms.front().size());
    for (std::size_t i = 0; i < gate.arguments.size(); ++i) {
      const bool is_tied = standing.may_win(gate, i) && standing.may_lose(gate, i);
      if (!standing.may_win(gate, i) || (is_tied && places_left == 0)) continue;
      places_left -= is_tied ? 1 : 0;
      std::ranges::transform(sum, of(gate.arguments[i]), sum.begin(), std::plus());
    }
    terms.push_back(std::move(sum));
  }
}

}  // namespace lovasz::piecewise
