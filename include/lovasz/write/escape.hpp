// A user's text stays text in every format that we write. Control characters become spaces.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace lovasz {

/// For XML and HTML, between tags or in a quoted attribute.
std::string xml_text(std::string_view text);
/// Quoted if need be. What a spreadsheet would run as a formula gets a `'` in front; a number stays as it is.
std::string csv_cell(std::string_view text);
/// For LaTeX's text mode, with no package.
std::string latex_text(std::string_view text);
/// One line of comment, with its newline.
std::string smt_comment(std::string_view text);

/// With true minus signs in place of hyphens, for print. `latex_text` sets them in math mode.
std::string with_minus_signs(std::string_view text);

/// Writes a table of plain strings a row at a time, as CSV or as a LaTeX tabular.
class TableWriter {
 public:
  enum class Format { csv, latex };

  /// The first `left_columns` columns of a tabular are set flush left, and the rest flush right.
  TableWriter(std::ostream& out, Format format, const std::vector<std::string>& header, std::size_t left_columns = 0);

  void row(const std::vector<std::string>& cells);
  /// Call after the last row.
  void finish();

 private:
  std::ostream& out_;
  Format format_;
};

}  // namespace lovasz
