// What `score` and `link` share: a table of scores, read as logits, a batch of rows at a time on all threads.
// Logits and sigmoids look alike within [0,1], so a table that stays there must say which it holds.
#pragma once

#include <algorithm>
#include <atomic>
#include <span>

#include "lovasz/base/parallel.hpp"
#include "lovasz/base/progress.hpp"
#include "lovasz/commands/inputs.hpp"
#include "lovasz/training/logits.hpp"

namespace lovasz::commands {

class ScoreFile {
 public:
  ScoreFile(Table table, std::optional<ScoresAre> kind);

  Table& table() { return table_; }
  bool are_sigmoids() const { return sigmoids_; }

  // Threads may call these at once. A sigmoid of exactly 0 or 1 has an infinite logit, for which -2 or 2 stands. That
  // changes no report, since links clip, nor the hinge if the label agrees. If it disagrees, that is BadInput.
  Reals logits(const Row& row);
  /// Of these coordinates alone, whose labels are y.
  Reals logits(const Row& row, std::span<const int> coordinates, const Label* y);

  /// Whether the request or the rows so far show if the scores are logits or sigmoids.
  bool kind_is_known() const { return kind_is_known_; }

 private:
  Table table_;
  bool sigmoids_;
  std::atomic<bool> kind_is_known_;
};

/// For scores whose kind is still not known after the last row.
[[noreturn]] void refuse_unknown_kind(const std::string& file);

Logits logits_of(Reals u);
/// 0, 1, ..., k − 1.
std::vector<int> all_coordinates(int k);

/// Joins a row to those before it, which came from the same table.
void append_row(Reals& pooled, Reals row);
/// The k of so many rows as one example. PastLimit if that is above `limit::coordinates`.
int pooled_size(const Table& table, std::size_t rows);
/// BadInput if both have names, as the user would then expect them to be matched.
void refuse_names_in_pool(const SetFunction& f, const Table& table);

/// How the table's rows became examples, where a user could have meant otherwise: one mask looks like many rows.
std::optional<std::string> division_of(const Table& table, std::size_t rows, bool pooled);

/// A built-in's name, or else the file of rules as the user wrote it.
inline std::string link_title(const Link& link, const std::string& text) {
  return link.kind() == Link::Kind::rules ? text : link.name();
}

/// Takes rows of k cells from `next` until it gives none. `work` gets spans of them, on all threads, and `use` gets its
/// results in order. The spans do not depend on the number of threads, and so neither does the first error.
template <class Next, class Work, class Use>
void for_each_span_of_rows(int k, const Next& next, const Work& work, const Use& use) {
  constexpr int cells_a_span = 1 << 12;
  constexpr int cells_a_batch = 1 << 18;
  const std::size_t rows_a_span = std::max(1, cells_a_span / k);
  // A mask fills a batch alone, and a few are still taken together to keep the threads busy.
  const std::size_t rows_a_batch = std::max(cells_a_batch / k, std::clamp(4 * cells_a_batch / k, 1, 4));
  Stage stage("rows");
  std::vector<typename std::invoke_result_t<Next>::value_type> batch;
  do {
    batch.clear();
    while (batch.size() < rows_a_batch) {
      auto row = next();
      if (!row) break;
      batch.push_back(std::move(*row));
    }
    auto results = parallel_map((batch.size() + rows_a_span - 1) / rows_a_span, [&](std::size_t i) {
      const auto rest = std::span(batch).subspan(i * rows_a_span);
      return work(rest.first(std::min(rows_a_span, rest.size())));
    });
    for (auto& result : results) use(result);
    stage.advance(batch.size());
  } while (batch.size() == rows_a_batch);
}

}  // namespace lovasz::commands
