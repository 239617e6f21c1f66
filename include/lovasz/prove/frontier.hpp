// Which rows of a large matrix of losses are essential. A few rivals decide that for each row, so the program of
// essential.hpp is solved for those that have threatened it so far, until its distribution meets no new threat.
#pragma once

#include "lovasz/prove/essential.hpp"

namespace lovasz::general {

class Frontier {
 public:
  explicit Frontier(const Matrix& rows);

  /// Holds these losses against every row but `itself`, which may be past the end. Threads may call this at once.
  Essentiality decide(const Scaled& losses, std::size_t itself) const;
  /// Holds a row against these others alone. If it beats them, it does so at a distribution in which every label
  /// occurs. `guess` is a distribution to try first, or is empty.
  Essentiality decide_among(std::size_t row, const std::vector<std::size_t>& others,
                            const std::vector<double>& guess) const;

 private:
  struct Challenger;

  /// A few of the challenger's rivals whose risk at p is at most its own, and none only if there is none.
  std::vector<std::size_t> threats(const Challenger& challenger, const std::vector<Integer>& p, std::size_t most) const;
  Essentiality decide(const Challenger& challenger) const;

  const Matrix& rows_;
  /// The matrix in doubles, row after row, and the largest size of an entry at each label.
  std::vector<double> entries_;
  std::vector<double> largest_;
  std::vector<std::size_t> every_row_;
};

}  // namespace lovasz::general
