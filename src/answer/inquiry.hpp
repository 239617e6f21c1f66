// One run of certificate → check → answer, about one f.
#pragma once

#include <array>
#include <map>
#include <string>

#include "lovasz/answer/answer.hpp"
#include "lovasz/checker/checker.hpp"
#include "lovasz/prove/classify.hpp"

namespace lovasz {

/// The links that `certify` covers, in the order of its answer.
inline constexpr std::array<std::string_view, 3> certified_links{"least-abstain", "most-abstain", "sign"};

/// Why a part of an answer is past a limit, by the part's place as a JSON pointer. The certificate keeps this under a
/// key that the checker ignores, so that the same answer can be had from the certificate alone.
using Undecided = std::map<std::string, std::string>;

class Inquiry {
 public:
  /// Classifies f. PastLimit if it is too large.
  explicit Inquiry(const SetFunction& f);

  const Classification& classification() const { return classification_; }
  /// BadInput unless f is a polymatroid.
  const Inquiry& of_polymatroid() const;

  /// The answer to one claim.
  Answer answer(Json claim, const Undecided& undecided = {}, const checker::Options& options = {}) const;
  /// The answer of `certify`, which has a place for each of its claims.
  Answer answer_all(Json claims, const Undecided& undecided) const;
  /// Throws checker::Invalid.
  Answer from_certificate(Json certificate, checker::Options options) const;

 private:
  Answer from_own_certificate(Json certificate, const Undecided& undecided, const checker::Options& options) const;

  const SetFunction& f_;
  Classification classification_;
};

}  // namespace lovasz
