// Escapes for XML, CSV, LaTeX and SMT-LIB, and the table writer that uses them.
#include "lovasz/write/escape.hpp"

#include <csv.h>

#include <map>
#include <ostream>

#include "lovasz/support/errors.hpp"
#include "lovasz/write/text.hpp"

namespace lovasz {
namespace {

using Escapes = std::map<char, std::string_view>;

std::string with_escapes(std::string_view text, const Escapes& escapes) {
  std::string safe;
  for (const char c : printable(text)) {
    const auto escape = escapes.find(c);
    safe += escape == escapes.end() ? std::string_view(&c, 1) : escape->second;
  }
  return safe;
}

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + 1)) {
    text.replace(at, from.size(), to);
  }
}

bool reads_as_formula(std::string_view text) {
  const std::size_t start = text.find_first_not_of(' ');
  if (start == std::string_view::npos || std::string_view("=+-@").find(text[start]) == std::string_view::npos) {
    return false;
  }
  try {
    parse_number(text);
    return false;
  } catch (const BadInput&) {
    return true;
  }
}

}  // namespace

std::string xml_text(std::string_view text) {
  static const Escapes escapes{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
  std::string safe = with_escapes(text, escapes);
  // Valid in UTF-8, but not in XML.
  for (const std::string_view noncharacter : {"\uFFFE", "\uFFFF"}) replace_each(safe, noncharacter, "\uFFFD");
  return safe;
}

std::string csv_cell(std::string_view text) {
  std::string cell = printable(text);
  if (reads_as_formula(cell)) cell.insert(0, "'");
  // Spreadsheets in many countries split on semicolons.
  if (cell.find_first_of(",;\"") == std::string::npos && !cell.starts_with(' ') && !cell.ends_with(' ')) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

std::string latex_text(std::string_view text) {
  // After a row's `\\`, a bare `[` or `*` would be read as its argument.
  static const Escapes escapes{{'\\', "\\textbackslash{}"},
                               {'{', "\\{"},
                               {'}', "\\}"},
                               {'$', "\\$"},
                               {'&', "\\&"},
                               {'#', "\\#"},
                               {'%', "\\%"},
                               {'_', "\\_"},
                               {'^', "\\textasciicircum{}"},
                               {'~', "\\textasciitilde{}"},
                               {'<', "\\textless{}"},
                               {'>', "\\textgreater{}"},
                               {'|', "\\textbar{}"},
                               {'[', "{[}"},
                               {'*', "{*}"},
                               {'`', "{}`"}};
  std::string safe = with_escapes(text, escapes);
  replace_each(safe, "--", "-{}-");  // Two hyphens would join into a dash.
  replace_each(safe, "−", "$-$");
  return safe;
}

std::string smt_comment(std::string_view text) { return "; " + printable(text) + '\n'; }

std::string with_minus_signs(std::string_view text) { return with_escapes(text, {{'-', "−"}}); }

TableWriter::TableWriter(std::ostream& out, Format format, const std::vector<std::string>& header,
                         std::size_t left_columns)
    : out_(out), format_(format) {
  if (format_ == Format::latex) {
    out_ << "\\begin{tabular}{" << std::string(left_columns, 'l') << std::string(header.size() - left_columns, 'r')
         << "}\n\\hline\n";
  }
  row(header);
  if (format_ == Format::latex) out_ << "\\hline\n";
}

void TableWriter::row(const std::vector<std::string>& cells) {
  const bool csv = format_ == Format::csv;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) out_ << (csv ? "," : " & ");
    out_ << (csv ? csv_cell(cells[i]) : latex_text(cells[i]));
  }
  out_ << (csv ? "\n" : " \\\\\n");
}

void TableWriter::finish() {
  if (format_ == Format::latex) out_ << "\\hline\n\\end{tabular}\n";
}

}  // namespace lovasz
