// Which arguments win each top. A top has fixed winners on a piece if it has the same ones at all of the piece's
// generators, so this is worked out once for each generator, and the piece's is their intersection.
#pragma once

#include <boost/dynamic_bitset.hpp>
#include <vector>

#include "lovasz/polyhedra/cone.hpp"
#include "lovasz/problem/circuit.hpp"

namespace lovasz::piecewise {

/// For each argument of each top, whether it may be counted among the K largest, and whether among the rest. One that
/// ties for the last winning place may be either.
class Standing {
 public:
  /// At a point, or far along a direction.
  Standing(const Circuit& circuit, Cone::Vector at);

  /// What holds at both.
  Standing& operator&=(const Standing& other) {
    bits_ &= other.bits_;
    return *this;
  }

  bool may_win(const Circuit::Gate& gate, std::size_t i) const { return bits_[2 * (gate.first_argument + i)]; }
  bool may_lose(const Circuit::Gate& gate, std::size_t i) const { return bits_[2 * (gate.first_argument + i) + 1]; }
  /// How many arguments may not lose.
  std::size_t sure_winners(const Circuit::Gate& gate) const;
  /// Whether some K arguments may win while all the others may lose.
  bool decides(const Circuit::Gate& gate) const;

 private:
  boost::dynamic_bitset<> bits_;
};

/// An affine form for the constant, for each coordinate, and for the first few tops.
class Forms {
 public:
  explicit Forms(std::size_t dimension);

  Cone::Vector of(const Circuit::Sum& sum) const;
  std::size_t tops() const { return terms.size() - terms.front().size(); }
  /// Adds the forms of the tops before `end`, which the standing must decide.
  void extend(const Circuit& circuit, const Standing& standing, std::size_t end);

  std::vector<Cone::Vector> terms;
};

}  // namespace lovasz::piecewise
