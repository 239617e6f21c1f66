// One function for each question: prove its claims, have them checked, and shape the findings into an answer.
#include "lovasz/answer/answer.hpp"

#include <utility>

#include "inquiry.hpp"
#include "lovasz/prove/any_link.hpp"
#include "lovasz/prove/embedding.hpp"
#include "lovasz/prove/essential.hpp"
#include "lovasz/prove/optimum.hpp"
#include "lovasz/prove/region_count.hpp"
#include "lovasz/prove/region_list.hpp"
#include "lovasz/prove/risks.hpp"
#include "lovasz/support/errors.hpp"
#include "lovasz/support/limits.hpp"

namespace lovasz {
namespace {

void require_same_k(const SetFunction& f, std::size_t k, std::string_view what) {
  if (std::cmp_not_equal(k, f.k()))
    throw BadInput("{} has {} coordinates, and the function has k = {}", what, k, f.k());
}

RegionsClaim regions_at(const SetFunction& f, const std::optional<Distribution>& p) {
  if (p) require_same_k(f, p->k(), "the distribution");
  if (p) return count_regions(f, *p);
  require_room_for_risks(f, single(std::min(f.k(), limit::all_reports)));
  return count_regions(f, Distribution::uniform(f.k()));
}

/// A link inside the envelope has a bound at any k, even where its sharp constant is past the limit.
Json calibration_claim(const SetFunction& f, const Link& link, CalibrationOptions options, const std::string& place,
                       Undecided& undecided) {
  try {
    return encode(prove_calibration(f, link, options));
  } catch (const PastLimit& error) {
    if (!link.uses_gaps() || options.tight) throw;
    undecided[place + "/attained"] = error.what();
    options.bound_only = true;
    return encode(prove_calibration(f, link, options));
  }
}

}  // namespace

Answer classify(const SetFunction& f) {
  const Inquiry inquiry(f);
  return inquiry.answer(encode(inquiry.classification().claim));
}

Answer reports(const SetFunction& f, bool list) {
  const Inquiry inquiry(f);
  inquiry.of_polymatroid();
  const auto refuse_list = [] {
    throw PastLimit("--list is limited to k <= {} and {} essential reports; leave it out to count them",
                    limit::reports_listed, limit::listed_reports);
  };
  if (list && f.k() > limit::reports_listed) refuse_list();
  ReportsClaim claim = prove_essentials(f);
  if (list && claim.essential_count > limit::listed_reports) refuse_list();
  claim.list = list;
  return inquiry.answer(encode(claim));
}

Answer solve(const SetFunction& f, const Distribution& p, const SolveOptions& options) {
  require_same_k(f, p.k(), "the distribution");
  if (options.point) require_same_k(f, options.point->size(), "the point");
  const Inquiry inquiry(f);
  inquiry.of_polymatroid();
  SolveClaim claim = prove_optimum(f, p);
  claim.max_list = options.max_list;
  claim.point = options.point;
  Undecided undecided;
  if (!claim.binary_risk) {
    undecided["/binary"] = fmt::format(
        "the binary optimum needs the risk of all 2^k labels, which is limited to k <= {} and 2^32 "
        "losses in all; pick fewer labels with --columns",
        limit::all_labels);
  }
  return inquiry.answer(encode(claim), undecided);
}

Answer regions(const SetFunction& f, const std::optional<Distribution>& p) {
  return Inquiry(f).of_polymatroid().answer(encode(regions_at(f, p)));
}

Answer listed_regions(const SetFunction& f, const Distribution& p, bool save) {
  const Inquiry inquiry(f);
  inquiry.of_polymatroid();
  require_room_to_list_regions(f.k());
  const RegionsClaim counted = regions_at(f, p);
  if (const int most = save ? limit::saved_regions : limit::listed_regions; counted.count > most) {
    throw PastLimit("there are {} regions, and --list is limited to {}{}; leave it out to count them",
                    counted.count.get_str(), most, save ? " with --certificate" : "");
  }
  const auto feed = [&](const checker::PieceSink& take) {
    for_each_region(f, p, [&](const Region& region) {
      take(Json::array({encode(region.simplex), region.outside, encode(region.gradient), region.offset.get_str()}));
    });
  };
  Json claim = encode(counted);
  checker::Options options;
  if (save) {
    feed([&](const Json& piece) { claim["pieces"].push_back(piece); });
  } else {
    options.pieces = feed;
  }
  return inquiry.answer(std::move(claim), {}, options);
}

Answer calibrate(const SetFunction& f, const Link& link, const CalibrationOptions& options) {
  require_same_k(f, link.k, "the link");
  const Inquiry inquiry(f);
  inquiry.of_polymatroid();
  Undecided undecided;
  Json claim = calibration_claim(f, link, options, "", undecided);
  return inquiry.answer(std::move(claim), undecided);
}

Answer any_link(const SetFunction& f) { return Inquiry(f).of_polymatroid().answer(encode(prove_any_link(f))); }

Answer certify(const SetFunction& f, const std::optional<Distribution>& p) {
  const Inquiry inquiry(f);
  Json claims = Json::array();
  claims.push_back(encode(inquiry.classification().claim));
  if (inquiry.classification().claim.violation) return inquiry.answer_all(std::move(claims), {});

  Undecided undecided;
  const auto attempt = [&](const std::string& place, const std::function<Json()>& prove) {
    try {
      claims.push_back(prove());
    } catch (const PastLimit& error) {
      undecided[place] = error.what();
    }
  };
  claims.push_back(encode(prove_embedding(f)));
  attempt("/reports", [&] { return encode(prove_essentials(f)); });
  attempt("/regions", [&] { return encode(regions_at(f, p)); });
  for (std::size_t i = 0; i < certified_links.size(); ++i) {
    const std::string place = fmt::format("/links/{}", i);
    attempt(place,
            [&] { return calibration_claim(f, Link::named(certified_links[i], f.k()).value(), {}, place, undecided); });
  }
  return inquiry.answer_all(std::move(claims), undecided);
}

}  // namespace lovasz
