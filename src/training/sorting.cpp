// From the last digit to the first. A digit that all keys share is passed over, as are the last three of any float32.
#include "sorting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "lovasz/base/cancellation.hpp"

namespace lovasz {
namespace {

constexpr int digit_bits = 12;
constexpr int digits_of_a_key = 6;

/// Of an integer that rises with the key. The first digit is the sign and the exponent.
unsigned digit_of(double key, int place) {
  const auto size = std::bit_cast<std::int64_t>(std::abs(key));
  const std::uint64_t rank = static_cast<std::uint64_t>(key < 0 ? -size : size) ^ std::uint64_t{1} << 63;
  return rank >> std::max(64 - digit_bits * (digits_of_a_key - place), 0) & ((1 << digit_bits) - 1);
}

void sort_by_digits(std::vector<Keyed>& entries) {
  std::vector<std::array<std::uint32_t, 1 << digit_bits>> counts(digits_of_a_key);
  for (const Keyed& entry : entries) {
#pragma GCC unroll 6
    for (int place = 0; place < digits_of_a_key; ++place) ++counts[place][digit_of(entry.key, place)];
  }
  std::vector<Keyed> sorted(entries.size());
  for (int place = 0; place < digits_of_a_key; ++place) {
    poll_cancellation();
    auto& next = counts[place];
    if (next[digit_of(entries[0].key, place)] == entries.size()) continue;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
    for (const Keyed& entry : entries) sorted[next[digit_of(entry.key, place)]++] = entry;
    entries.swap(sorted);
  }
}

/// A row of labels is short, and its keys fall at random. To count each one's place takes no branch that depends on
/// them.
constexpr std::size_t most_to_count = 24;
void sort_by_counting(std::vector<Keyed>& entries) {
  std::array<Keyed, most_to_count> given;  // NOLINT(cppcoreguidelines-pro-type-member-init): the next line fills it.
  std::ranges::copy(entries, given.begin());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::size_t place = 0;
    for (std::size_t j = 0; j < entries.size(); ++j)
      place += static_cast<std::size_t>(j < i ? given[j].key <= given[i].key : given[j].key < given[i].key);
    entries[place] = given[i];
  }
}

}  // namespace

void sort_upwards(std::vector<Keyed>& entries) {
  constexpr std::size_t most_to_compare = 1000;
  if (entries.size() <= most_to_count) return sort_by_counting(entries);
  if (entries.size() > most_to_compare) return sort_by_digits(entries);
  std::ranges::stable_sort(entries, {}, &Keyed::key);
}

}  // namespace lovasz
