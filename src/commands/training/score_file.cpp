// From scores to logits, and from rows to one pooled example.
#include "score_file.hpp"

#include <functional>
#include <iterator>
#include <numeric>

#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/io/read/array_rows.hpp"
#include "lovasz/io/write/text.hpp"
#include "lovasz/training/rounding.hpp"

namespace lovasz::commands {
namespace {

/// Rounding, in as few as 16 bits, can carry a sigmoid just outside [0,1]. That is no evidence of logits.
template <class Number>
bool is_surely_a_logit(const Number& x) {
  static const Rational lowest = ratio(-1, 100);
  static const Rational highest = ratio(101, 100);
  return (x < 0 || x > 1) && (x < lowest || x > highest);
}

/// `place` words the place of the i-th.
template <class Number, class Place>
std::vector<double> logits_of_sigmoids(const std::vector<Number>& sigmoids, const Label* y, const Place& place) {
  std::vector<double> u(sigmoids.size());
  for (int i = 0; i < std::ssize(u); ++i) {
    const Number& q = sigmoids[i];
    if (q < 0 || q > 1)
      throw BadInput("{}: {} is outside [0,1], so it is not a sigmoid; clamp it, or save the logits", place(i),
                     decimal(q, 17));
    const int saturated = q == 0 ? -1 : q == 1 ? 1 : 0;
    if (y != nullptr && saturated == -(*y)[i]) {
      throw BadInput(
          "{}: a sigmoid of exactly {} against its label has an infinite logit, so the hinge cannot be recovered; "
          "save the logits instead, or clamp the sigmoids",
          place(i), q);
    }
    u[i] = saturated != 0 ? 2 * saturated : logit(q);
  }
  return u;
}

}  // namespace

ScoreFile::ScoreFile(Table table, std::optional<ScoresAre> kind)
    : table_(std::move(table)), sigmoids_(kind == ScoresAre::sigmoids), kind_is_known_(kind.has_value()) {
  if (kind || !table_.is_unsigned()) return;
  throw BadInput(
      "{} holds unsigned integers, as an image does, and logits can be negative; save the logits, or divide by 255 and "
      "say `scores_are` sigmoids. If they are logits, say `scores_are` logits",
      table_.file());
}

Reals ScoreFile::logits(const Row& row) { return logits(row, all_coordinates(table_.k()), nullptr); }

Reals ScoreFile::logits(const Row& row, std::span<const int> coordinates, const Label* y) {
  Reals scores = table_.reals(row, coordinates);
  if (sigmoids_) {
    const auto place = [&](int i) { return table_.place(row, coordinates[i]); };
    return std::visit([&](const auto& q) { return logits_of_sigmoids(q, y, place); }, scores);
  }
  const auto shows_logits = []<class Number>(const std::vector<Number>& u) {
    return std::ranges::any_of(u, is_surely_a_logit<Number>);
  };
  if (!kind_is_known_ && std::visit(shows_logits, scores)) kind_is_known_ = true;
  return scores;
}

void refuse_unknown_kind(const std::string& file) {
  throw BadInput(
      "{}: every score lies in [0,1], or within 0.01 of it; say what they are, with `scores_are` logits or "
      "`scores_are` sigmoids",
      file);
}

Logits logits_of(Reals u) {
  return std::visit([](auto& values) { return Logits(std::move(values)); }, u);
}

std::vector<int> all_coordinates(int k) {
  std::vector<int> coordinates(k);
  std::iota(coordinates.begin(), coordinates.end(), 0);
  return coordinates;
}

void append_row(Reals& pooled, Reals row) {
  if (pooled.index() != row.index()) {
    pooled = std::move(row);  // It is the first.
    return;
  }
  std::visit(
      [&]<class Values>(Values& values) { std::ranges::move(values, std::back_inserter(std::get<Values>(pooled))); },
      row);
}

int pooled_size(const Table& table, std::size_t rows) {
  // An array knows its size before it is read.
  const ArrayShape shape = table.shape_of(rows);
  const std::size_t size = std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies());
  if (size > limit::coordinates) {
    throw PastLimit("with `pool`, {} is one example, and it has more coordinates than the limit of {}", table.file(),
                    limit::coordinates);
  }
  return static_cast<int>(rows * table.k());
}

void refuse_names_in_pool(const SetFunction& f, const Table& table) {
  if (f.elements.empty() || table.names().empty()) return;
  throw BadInput("with `pool`, the columns of {} cannot be matched with the function's elements by name", table.file());
}

std::optional<std::string> division_of(const Table& table, std::size_t rows, bool pooled) {
  const std::string file = printable(table.file());
  if (pooled) return fmt::format("All of {} is pooled into one example.", file);
  const std::string examples = fmt::format("{} of {}", counted(rows, "example"), counted(table.k(), "coordinate"));
  const std::string hint = rows > 1 ? worded(" If it is one mask, say `pool`.") : "";
  if (!table.is_whole_array()) {
    constexpr int narrowest_mask = 16;
    if (!table.names().empty() || !table.is_whole() || table.k() < narrowest_mask || rows == 1) return std::nullopt;
    return fmt::format("{} is read by rows, as {}.{}", file, examples, hint);
  }
  const ArrayShape shape = table.shape_of(rows);
  const bool is_flat = std::ranges::count_if(shape, [](std::size_t length) { return length > 1; }) <= 2;
  return fmt::format("{} has the shape {}, and is read as {}.{}", file, read::shape_text(shape), examples,
                     is_flat ? hint : "");
}

}  // namespace lovasz::commands
