// What the checker found, as structs. Each member has the name of its field in docs/certificate.md, and labels and
// reports are written as users see them. Words, pages, tables and exit statuses are all worked out from these,
// and so are Python's types. Some members serve only users of the library and of Python.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lovasz/certificate/fields.hpp"

namespace lovasz {
namespace found {

using Names = std::vector<std::string>;
template <class T>
using ByName = std::map<std::string, T>;
/// Probabilities of labels, or weights of reports.
using Shares = ByName<Rational>;
/// It is empty for the uniform distribution.
using SharesOrUniform = Shares;

/// A part of an answer that is past a limit.
struct Undecided {
  LOVASZ_FIELD(std::string, undecided);
  /// If the part is about a link.
  LOVASZ_FIELD(std::optional<std::string>, link);
};
template <class Finding>
using Part = std::variant<Finding, Undecided>;

/// A surrogate's labels and dimension as the checker read them, and what the user called it.
struct Formulas {
  LOVASZ_FIELD(int, dimension);
  LOVASZ_FIELD(Names, labels, losses, tops, domain);
  LOVASZ_FIELD(std::optional<std::string>, title, as_typed);
};

/// A function as the checker read it. It has just one of the forms.
struct Function {
  LOVASZ_FIELD(int, k);
  LOVASZ_FIELD(std::string, description);
  LOVASZ_FIELD(std::optional<std::string>, name);
  LOVASZ_FIELD(std::optional<Rational>, parameter);
  LOVASZ_FIELD(IfAny<Rational>, parameters, weights, by_size, values);
  LOVASZ_FIELD(IfAny<std::vector<Score>>, by_counts);
  LOVASZ_FIELD(std::optional<ByName<Score>>, by_label);
};

/// A target: a row of losses for each report, in the order of the labels.
struct Matrix {
  LOVASZ_FIELD(Names, reports);
  LOVASZ_FIELD(std::vector<Score>, losses);
};

/// What an answer is about.
struct Subject {
  /// The dimension of a score.
  LOVASZ_FIELD(int, k);
  LOVASZ_FIELD(std::optional<std::string>, description, formula);
  LOVASZ_FIELD(IfAny<std::string>, elements);
  /// For any surrogate but the hinge. Then there is no description.
  LOVASZ_FIELD(std::optional<Formulas>, formulas);
  /// A warning that is no verdict.
  LOVASZ_FIELD(std::optional<std::string>, note);
};

struct Classification {
  struct Term {
    LOVASZ_FIELD(std::vector<int>, set);
    LOVASZ_FIELD(Rational, value);
  };
  struct Violation {
    LOVASZ_FIELD(std::string, condition);
    LOVASZ_FIELD(std::optional<std::string>, label);
    LOVASZ_FIELD(std::vector<int>, set, added);
    LOVASZ_FIELD(std::vector<Term>, terms);
  };
  struct Symmetry {
    LOVASZ_FIELD(bool, flips, permutations);
  };
  LOVASZ_FIELD(IfAsked<int>, k);
  LOVASZ_FIELD(bool, polymatroid, submodular, modular);
  LOVASZ_FIELD(Symmetry, symmetry);
  LOVASZ_FIELD(std::optional<Violation>, violation);
  LOVASZ_FIELD(std::optional<bool>, strictly_submodular, strictly_increasing);
  LOVASZ_FIELD(IfAny<int>, loops);
};

struct Embedding {
  LOVASZ_FIELD(bool, holds);
  LOVASZ_FIELD(Count, cases);
  LOVASZ_FIELD(Names, lemmas);
};

struct Reports {
  struct Orbit {
    LOVASZ_FIELD(std::string, report);
    LOVASZ_FIELD(Count, size);
    LOVASZ_FIELD(bool, essential);
    LOVASZ_FIELD(std::optional<Count>, class_size);
    LOVASZ_FIELD(std::optional<Shares>, distribution, mixture, distribution_by_orbit, mixture_by_orbit);
  };
  LOVASZ_FIELD(Count, essential_count, report_count, redundant_count);
  LOVASZ_FIELD(std::string, method);
  LOVASZ_FIELD(std::vector<Orbit>, orbits);
  LOVASZ_FIELD(Names, essential);
};

struct Regions {
  LOVASZ_FIELD(SharesOrUniform, distribution);
  LOVASZ_FIELD(Count, count, cube_count);
  LOVASZ_FIELD(IfAsked<bool>, list_complete);
  LOVASZ_FIELD(std::optional<std::string>, not_checked);
};

struct Optima {
  struct Optimum {
    LOVASZ_FIELD(Rational, risk);
    LOVASZ_FIELD(Names, optimal);
    LOVASZ_FIELD(bool, optimal_complete);
    LOVASZ_FIELD(std::optional<Count>, optimal_count);
  };
  struct WorstSign {
    LOVASZ_FIELD(Rational, worst_regret);
    LOVASZ_FIELD(std::string, label);
  };
  struct AtPoint {
    LOVASZ_FIELD(Score, point);
    LOVASZ_FIELD(Rational, risk, regret);
  };
  struct OfTarget {
    LOVASZ_FIELD(std::string, name);
    LOVASZ_FIELD(Rational, risk);
    LOVASZ_FIELD(Names, optimal, reports);
    LOVASZ_FIELD(std::vector<Score>, losses);
  };
  LOVASZ_FIELD(SharesOrUniform, distribution);
  LOVASZ_FIELD(Optimum, abstain);
  LOVASZ_FIELD(Part<Optimum>, binary);
  LOVASZ_FIELD(std::optional<WorstSign>, sign);
  LOVASZ_FIELD(IfAsked<AtPoint>, hinge);
  LOVASZ_FIELD(IfAsked<OfTarget>, target);
};

struct Witness {
  struct Risks {
    LOVASZ_FIELD(Rational, surrogate, minimum, report, better);
    /// The same as `surrogate`, for the hinge.
    LOVASZ_FIELD(IfAsked<Rational>, hinge);
  };
  struct Row {
    LOVASZ_FIELD(std::string, label);
    LOVASZ_FIELD(Rational, probability, surrogate, report, better);
    LOVASZ_FIELD(IfAsked<Rational>, hinge);
  };
  struct Candidate {
    LOVASZ_FIELD(std::string, report);
    LOVASZ_FIELD(Rational, risk);
  };
  LOVASZ_FIELD(SharesOrUniform, distribution);
  LOVASZ_FIELD(std::vector<int>, simplex);
  LOVASZ_FIELD(Score, point, approach);
  LOVASZ_FIELD(std::string, report, better);
  LOVASZ_FIELD(bool, ties);
  LOVASZ_FIELD(Risks, risks);
  LOVASZ_FIELD(std::vector<Row>, table);
  LOVASZ_FIELD(IfAny<Candidate>, candidates);
};

struct Calibration {
  struct Regret {
    LOVASZ_FIELD(Rational, upper);
    LOVASZ_FIELD(std::optional<Rational>, lower);
  };
  struct Replacement {
    LOVASZ_FIELD(std::string, report, signs, replacement);
  };
  /// The lower bound for every link.
  struct Best {
    struct Objection {
      LOVASZ_FIELD(Shares, distribution);
      LOVASZ_FIELD(Rational, regret);
      LOVASZ_FIELD(Count, count);
      LOVASZ_FIELD(IfAny<std::string>, reports);
    };
    LOVASZ_FIELD(Score, point);
    LOVASZ_FIELD(std::vector<Objection>, distributions);
  };
  LOVASZ_FIELD(std::string, link, target);
  LOVASZ_FIELD(bool, calibrated);
  LOVASZ_FIELD(IfAsked<std::string>, method);
  LOVASZ_FIELD(IfAsked<Count>, obligations);
  LOVASZ_FIELD(IfAsked<Matrix>, target_losses);
  /// The G of `binary:G`, for the hinge.
  LOVASZ_FIELD(IfAsked<Function>, target_function);
  /// The condition on p, in words.
  LOVASZ_FIELD(std::optional<std::string>, given);
  LOVASZ_FIELD(std::optional<Rational>, worst_regret, worst_slope);
  LOVASZ_FIELD(std::optional<Best>, best);
  LOVASZ_FIELD(std::optional<Rational>, epsilon);
  /// With the tops that they use, for any surrogate but the hinge.
  LOVASZ_FIELD(IfAny<std::string>, rules, tops);
  LOVASZ_FIELD(bool, tight);
  LOVASZ_FIELD(std::optional<Regret>, regret);
  LOVASZ_FIELD(std::optional<Part<Witness>>, attained);
  /// `unbounded` is a counterexample on the edge of a strict condition. The link is then calibrated, with no `regret`.
  LOVASZ_FIELD(std::optional<Witness>, counterexample, unbounded);
  /// Some distribution of the evidence is only a limit of those that a strict condition admits.
  LOVASZ_FIELD(std::optional<bool>, on_edge);
  LOVASZ_FIELD(IfAny<Replacement>, replacements);

  /// The counterexample, or where the constant is attained, or null.
  const Witness* witness() const;
  /// Whether the witness holds for some way of breaking ties, and perhaps not for all (lemma `ties`).
  bool hangs_on_a_tie() const { return witness() != nullptr && (witness()->ties || link == "envelope"); }
};

struct AnyLink {
  struct RuledOut {
    LOVASZ_FIELD(std::string, report, better);
    LOVASZ_FIELD(Shares, distribution);
    LOVASZ_FIELD(Rational, risk, better_risk);
    /// The same as `report`, for the hinge.
    LOVASZ_FIELD(IfAsked<std::string>, label);
  };
  struct Counterexample {
    /// For the hinge the point is a report.
    LOVASZ_FIELD(IfAsked<std::string>, report);
    LOVASZ_FIELD(Score, point);
    LOVASZ_FIELD(std::vector<RuledOut>, distributions);
  };
  LOVASZ_FIELD(std::string, target);
  LOVASZ_FIELD(std::optional<std::string>, given);
  LOVASZ_FIELD(std::optional<ByName<std::string>>, choices);
  LOVASZ_FIELD(std::optional<Counterexample>, counterexample);
};

/// All but the first part are left out if f is no polymatroid.
struct Everything {
  LOVASZ_FIELD(Classification, function);
  LOVASZ_FIELD(IfAsked<Part<Embedding>>, embedding);
  LOVASZ_FIELD(IfAsked<Part<Reports>>, reports);
  LOVASZ_FIELD(IfAsked<Part<Regions>>, regions);
  LOVASZ_FIELD(std::vector<Part<Calibration>>, links);
  LOVASZ_FIELD(IfAsked<Part<AnyLink>>, any_link);
};

struct Paper {
  struct Number {
    LOVASZ_FIELD(std::string, name, value);
  };
  struct Example {
    LOVASZ_FIELD(int, k);
    LOVASZ_FIELD(std::optional<Function>, function);
    LOVASZ_FIELD(IfAny<Rational>, point);
    LOVASZ_FIELD(std::vector<Number>, numbers);
  };
  struct Checked {
    LOVASZ_FIELD(int, from, to);
    LOVASZ_FIELD(Count, cones, identities, inequalities);
  };
  struct Written {
    LOVASZ_FIELD(std::string, step, all_k);
    LOVASZ_FIELD(Names, lemmas);
  };
  /// Exactly one of `checked`, `refutation` and `undecided` is set.
  struct Result {
    LOVASZ_FIELD(std::string, name);
    LOVASZ_FIELD(IfAsked<std::string>, statement, machine_checked);
    LOVASZ_FIELD(std::optional<std::string>, proof, altered, undecided);
    LOVASZ_FIELD(std::optional<bool>, holds, applies);
    LOVASZ_FIELD(IfAny<std::string>, uses);
    LOVASZ_FIELD(std::optional<Checked>, checked);
    LOVASZ_FIELD(std::optional<Written>, written);
    LOVASZ_FIELD(std::optional<Example>, refutation, counterexample);
    LOVASZ_FIELD(IfAny<Number>, numbers);
  };
  LOVASZ_FIELD(int, k);
  LOVASZ_FIELD(Names, assumes);
  LOVASZ_FIELD(std::optional<Rational>, epsilon);
  LOVASZ_FIELD(std::optional<Function>, function);
  LOVASZ_FIELD(std::vector<Result>, results, prerequisites);
};

// The rest are about any surrogate (docs/surrogate-certificate.md).

struct Embedded {
  struct Report {
    LOVASZ_FIELD(Score, point, losses);
    /// Only for the first of an orbit.
    LOVASZ_FIELD(IfAsked<Count>, size);
    LOVASZ_FIELD(std::optional<Shares>, distribution);
  };
  struct Multiple {
    LOVASZ_FIELD(Rational, factor);
    LOVASZ_FIELD(std::string, target);
    LOVASZ_FIELD(IfAsked<Matrix>, target_losses);
  };
  LOVASZ_FIELD(Count, essential_count, candidate_count);
  LOVASZ_FIELD(IfAsked<Count>, chambers);
  LOVASZ_FIELD(std::vector<Report>, orbits, essential);
  LOVASZ_FIELD(std::optional<Multiple>, multiple);
};

struct LeastRisks {
  struct OfSurrogate {
    LOVASZ_FIELD(Rational, risk);
    LOVASZ_FIELD(std::optional<Count>, optimal_count);
    LOVASZ_FIELD(std::vector<Score>, optimal);
  };
  LOVASZ_FIELD(SharesOrUniform, distribution);
  LOVASZ_FIELD(OfSurrogate, surrogate);
  LOVASZ_FIELD(IfAsked<Optima::OfTarget>, target);
  LOVASZ_FIELD(IfAsked<Optima::AtPoint>, at_point);
};

struct Pieces {
  struct Piece {
    LOVASZ_FIELD(Rational, offset);
    LOVASZ_FIELD(Score, gradient, point);
  };
  LOVASZ_FIELD(SharesOrUniform, distribution);
  LOVASZ_FIELD(Count, count, chambers);
  LOVASZ_FIELD(std::vector<Piece>, pieces);
};

struct WhatItLearns {
  LOVASZ_FIELD(Embedded, reports);
  LOVASZ_FIELD(IfAsked<Part<AnyLink>>, any_link);
};

/// About a target alone (docs/dimension-certificate.md).
struct Design {
  struct Dimension {
    LOVASZ_FIELD(int, lower, upper);
  };
  struct Tie {
    LOVASZ_FIELD(Shares, distribution);
    LOVASZ_FIELD(Names, reports);
    LOVASZ_FIELD(int, rank);
  };
  struct Walls {
    LOVASZ_FIELD(std::string, report);
    LOVASZ_FIELD(ByName<Shares>, rivals);
  };
  struct Square {
    struct SquareReport {
      LOVASZ_FIELD(std::string, report);
      LOVASZ_FIELD(Rational, offset);
      LOVASZ_FIELD(Score, slope);
    };
    LOVASZ_FIELD(int, dimension);
    LOVASZ_FIELD(ByName<Score>, features);
    LOVASZ_FIELD(std::vector<SquareReport>, reports);
  };
  struct Fourier {
    struct Coefficient {
      LOVASZ_FIELD(std::vector<int>, set);
      LOVASZ_FIELD(Rational, value);
    };
    LOVASZ_FIELD(Count, count);
    LOVASZ_FIELD(std::vector<Coefficient>, coefficients);
  };
  struct Designed {
    LOVASZ_FIELD(Formulas, formulas);
    LOVASZ_FIELD(Rational, factor);
    LOVASZ_FIELD(ByName<Score>, points);
    LOVASZ_FIELD(std::optional<Part<Calibration>>, link);
  };
  LOVASZ_FIELD(std::string, target);
  LOVASZ_FIELD(IfAsked<Matrix>, target_losses);
  LOVASZ_FIELD(IfAsked<Function>, target_function);
  LOVASZ_FIELD(Count, label_count, report_count);
  LOVASZ_FIELD(Dimension, dimension);
  /// The one dimension that was asked about, and why the search ended early.
  LOVASZ_FIELD(std::optional<int>, asked);
  LOVASZ_FIELD(std::optional<Undecided>, search);
  LOVASZ_FIELD(std::optional<Tie>, tie);
  LOVASZ_FIELD(std::optional<Walls>, walls);
  LOVASZ_FIELD(std::optional<Square>, square);
  LOVASZ_FIELD(std::optional<Fourier>, fourier);
  LOVASZ_FIELD(std::optional<bool>, by_hinge);
  LOVASZ_FIELD(std::optional<Part<Designed>>, embedding);

  /// The surrogate that was found, or null.
  const Designed* designed() const { return embedding ? std::get_if<Designed>(&*embedding) : nullptr; }
};

using Finding = std::variant<Classification, Reports, Regions, Optima, Calibration, AnyLink, Everything, Paper,
                             Embedded, LeastRisks, Pieces, WhatItLearns, Design>;

}  // namespace found

using Json = nlohmann::json;

/// The exit status.
enum class Status { holds = 0, refuted = 1, bad_input = 2, undecided = 3, internal_error = 4 };

struct Answer {
  /// What `--json` prints.
  Json fields;
  Json certificate;
  Status status = Status::internal_error;
  found::Subject subject = {};
  found::Finding finding = {};
};

/// An answer whose kind of finding is known, as in `answer->essential_count`.
template <class Finding>
struct AnswerWith : Answer {
  const Finding& operator*() const { return std::get<Finding>(finding); }
  const Finding* operator->() const { return &**this; }
};

/// Decodes the fields, and works out the status. `kind` is that of the claim, or `everything` for `certify`.
Answer decoded(std::string_view kind, Json fields, Json certificate);

}  // namespace lovasz
