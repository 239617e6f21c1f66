// Which lemmas, and which results of the paper, are proved in proofs/lean, and under which names. No verdict rests on
// this table. A test holds it against the theorems that Lean checked, and against proofs/README.md.
#pragma once

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

namespace lovasz::checker {

struct InLean {
  std::string theorems;
  /// What the written statement says beyond those theorems, if anything.
  std::string left_out = {};
};

inline const std::map<std::string, InLean>& in_lean() {
  static const std::map<std::string, InLean> table = {
      {"best-constant", {"jaccard_best", "the strict families"}},
      {"chains", {"lemma_8_cover, lemma_8_inside, lemma_8_affine", "affine independence, disjoint interiors or (4)"}},
      {"clipping", {"lemma_7"}},
      {"embedding", {"proposition_10, theorem_11", "(2) or (3)"}},
      {"extension", {"extension_any_order, extension_largest, hinge_convex", "the integral"}},
      {"identity", {"theorem_11"}},
      {"jaccard", {"jaccard_polymatroid", "Dice or the relatives"}},
      {"jaccard-sign", {"jaccard_sign"}},
      {"largest-share", {"largest_share_defined, largest_share"}},
      {"modular-sign", {"theorem_15_modular", "the abstain constant, or sharpness"}},
      {"two-labels", {"theorem_15_no_link", "the abstain target, or the witness"}},
      {"wide-gap", {"theorem_23_envelope, proposition_20, theorem_23", "that gap-near picks a wide gap"}},
      {"Lemma 1", {"lemma_1"}},
      {"Lemma 7", {"lemma_7"}},
      {"Lemma 8", {"lemma_8_cover, lemma_8_inside, lemma_8_affine"}},
      {"Proposition 10", {"proposition_10"}},
      {"Theorem 11", {"theorem_11"}},
      {"Lemma 12", {"lemma_12"}},
      {"Lemma 13", {"lemma_13"}},
      {"Lemma 14", {"lemma_14"}},
      {"Theorem 15", {"theorem_15"}},
      {"Proposition 19", {"proposition_19"}},
      {"Proposition 20", {"proposition_20"}},
      {"Lemma 21", {"lemma_21"}},
      {"Theorem 23", {"theorem_23_defined, theorem_23"}},
      {"Misprint in Proposition 20", {"proposition_20, theorem_23", "the counterexample"}}};
  return table;
}

/// Whether the lemma or the result with this name is machine-checked: "yes", "in part" or "no", with Lean's theorems.
inline std::string machine_checked(const std::string& name) {
  const auto found = in_lean().find(name);
  if (found == in_lean().end()) return "no";
  const auto& [theorems, left_out] = found->second;
  return left_out.empty() ? "yes, as " + theorems : "in part, as " + theorems + "; not " + left_out;
}

/// A line for each lemma whose written proof takes a step from the literature.
inline std::string cited_steps_lines(const nlohmann::json& lemmas) {
  if (std::find(lemmas.begin(), lemmas.end(), "tie-rank") == lemmas.end()) return "";
  return "  One step of tie-rank is not proved there, but cited from Ramaswamy and Agarwal (JMLR 2016).\n";
}

/// The lines that follow a claim's list of lemmas.
inline std::string machine_checked_lines(const nlohmann::json& lemmas) {
  std::string lines;
  std::string only_written;
  for (const std::string name : lemmas) {
    if (in_lean().contains(name)) {
      lines += "  Machine-checked? " + name + ": " + machine_checked(name) + ".\n";
    } else {
      only_written += (only_written.empty() ? "" : ", ") + name;
    }
  }
  return only_written.empty() ? lines : lines + "  Machine-checked? " + only_written + ": no.\n";
}

}  // namespace lovasz::checker
