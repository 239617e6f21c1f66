// Polyhedra in the .ine format of lrslib and cddlib, where the row `b a_1 ... a_n` says b + a·x ≥ 0.
// cddlib looks for its keywords inside comments too, so these hold none of them, and no text of the user's.
#include <ostream>

#include "exported.hpp"
#include "loss_rows.hpp"
#include "lovasz/answer/answer.hpp"
#include "lovasz/exchange/export.hpp"
#include "lovasz/prove/region_list.hpp"

namespace lovasz {
namespace {

void begin_rows(std::ostream& out, std::size_t rows, std::size_t columns) {
  out << fmt::format("H-representation\nbegin\n{} {} rational\n", rows, columns);
}

/// The last label's probability is 1 less the others, which leaves a polyhedron of full dimension.
void write_risk_rows(std::ostream& out, const SetFunction& f) {
  const LossRows losses(f);
  for (const Report& v : all_reports(f.k())) {
    const std::vector<Integer> row = losses(Target::abstain, v);
    out << losses.text(row.back());
    for (std::size_t y = 0; y + 1 < row.size(); ++y) out << ' ' << losses.text(row[y] - row.back());
    out << " -1\n";
  }
}

void write_simplex_rows(std::ostream& out, std::size_t labels) {
  for (std::size_t y = 0; y < labels; ++y) {
    const bool last = y + 1 == labels;
    out << (last ? '1' : '0');
    for (std::size_t other = 0; other + 1 < labels; ++other) out << (last ? " -1" : other == y ? " 1" : " 0");
    out << " 0\n";
  }
}

}  // namespace

Document export_reports(const SetFunction& f) {
  require_exportable(f.k());
  const std::size_t labels = single(f.k());
  const std::size_t risks = ReportIndex(f.k()).count();
  const auto write = [=](std::ostream& out) {
    out << fmt::format(
        "lovasz-reports\n"
        "* Columns: 1, the probability of each label but the last, then z. Labels and reports sort as + 0 -.\n"
        "* Rows: z <= risk(v) for each of the {0} reports, then p(y) >= 0 for each of the {1} labels.\n"
        "* redund keeps those {1} and a row for each essential class: essential count = rows kept - {1}.\n",
        risks, labels);
    begin_rows(out, risks + labels, labels + 1);
    write_risk_rows(out, f);
    write_simplex_rows(out, labels);
    out << "end\n";
  };
  return {fmt::format("{} rows for the reports and {} for the simplex", risks, labels),
          {{"k", f.k()}, {"row_count", std::to_string(risks + labels)}, {"simplex_row_count", std::to_string(labels)}},
          write};
}

Document export_regions(const SetFunction& f, const Distribution& p) {
  require_exportable(f.k(), limit::regions_listed);
  const mpz_class count(regions(f, p).fields.at("count").get<std::string>());
  if (count > limit::listed_regions) {
    throw PastLimit("there are {} regions, and at most {} are exported; try a smaller k or fewer labels",
                    count.get_str(), limit::listed_regions);
  }
  const auto write = [f, p, rows = count.get_ui()](std::ostream& out) {
    out << "lovasz-regions\n"
           "* Columns: 1, the k scores, then the height z.\n"
           "* Rows: z >= offset + gradient.u for each region of the expected hinge. redund keeps them all.\n";
    begin_rows(out, rows, f.k() + 2);
    std::size_t written = 0;
    for_each_region(f, p, [&](const Region& region) {
      out << Rational(-region.offset).get_str();
      for (const Rational& slope : region.gradient) out << ' ' << Rational(-slope).get_str();
      out << " 1\n";
      ++written;
    });
    if (written != rows) throw std::logic_error("the regions listed are not as many as the checker counted");
    out << "end\n";
  };
  return {fmt::format("a row for each region, {} in all", count.get_str()),
          {{"k", f.k()}, {"row_count", count.get_str()}},
          write};
}

}  // namespace lovasz
