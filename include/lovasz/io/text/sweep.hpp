// A sweep's table and its summary. Rows are tallied as they come, and spooled, so the table takes little memory however
// long it is.
#pragma once

#include <array>
#include <iosfwd>
#include <map>

#include "lovasz/certificate/findings.hpp"
#include "lovasz/io/text/trends.hpp"
#include "lovasz/io/write/escape.hpp"
#include "lovasz/io/write/spool.hpp"
#include "lovasz/io/write/text.hpp"

namespace lovasz {

class SweepTable {
 public:
  /// What a row says of one link.
  struct LinkResult {
    std::string link;
    std::optional<found::Calibration::Regret> regret;
    /// The counterexample's number of labels, and then the common denominator of their probabilities.
    std::optional<std::pair<std::size_t, Integer>> counterexample_size;
  };
  struct Row {
    std::size_t number = 0;
    Status status = Status::holds;
    /// As text, and only if they are kept.
    std::string fields;
    std::vector<std::string> cells;
    std::string note;
    std::vector<LinkResult> links;
  };

  /// What sets a row apart, by name.
  using Settings = std::vector<std::pair<std::string, std::string>>;
  /// `write_json` needs each row's fields, which take far more room than its cells.
  enum class Keep { cells, cells_and_fields };

  /// `settings` are those of any row. `of_formulas` says that the rows are not about the hinge.
  SweepTable(const std::string& command, Keep keep, const Settings& settings = {}, bool of_formulas = false);

  /// An answer with no certificate has only its `error`. Threads may call it at once.
  Row row_of(std::size_t number, Answer answer, const Settings& settings = {}) const;
  /// In the order of the table.
  void add(Row row);
  /// The sweep has so many rows, but stopped for this reason, and the table holds only those that were finished.
  void cut_short(std::string why, std::size_t rows) { cut_short_ = {std::move(why), rows}; }
  bool is_cut_short() const { return cut_short_.has_value(); }

  /// The gravest of the rows': an internal error, then bad input, then a refutation, then a limit. A sweep that was cut
  /// short is undecided, unless it had an internal error.
  Status status() const;

  void write_json(std::ostream& out) const;
  void write_table(std::ostream& out, TableWriter::Format format) const;
  void write_text(std::ostream& out) const;
  std::string summary_text() const;

  /// They go into the summary.
  std::vector<Trend> trends;

 private:
  struct LinkTally {
    std::size_t calibrated = 0;
    /// The largest constant or bound, and whether its row is known to have it.
    std::optional<std::pair<Rational, bool>> worst;
    std::size_t worst_row = 0;
    std::optional<std::pair<std::size_t, Integer>> smallest;
    std::size_t smallest_row = 0;

    void add(std::size_t row, const LinkResult& result);
  };

  std::vector<std::string> cells_of(std::size_t i) const;

  std::string why_cut_short() const;

  Keep keep_;
  std::optional<std::pair<std::string, std::size_t>> cut_short_;
  std::vector<std::string> header_;
  Spool cells_;
  Spool fields_;
  Alignment alignment_;
  bool has_notes_ = false;
  std::array<std::size_t, 5> rows_by_status_{};
  std::map<std::string, LinkTally> tallies_;
};

}  // namespace lovasz
