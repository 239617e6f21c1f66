import Programs.Problem
/-!
The subject and the findings, in words and in JSON. But for the names of the labels, everything is printed from the
values of which `sound` speaks, and not from the certificate's text.
-/
namespace Lovasz.Print
open Kernel
open Lean (Json)
variable {d n : Nat}

def expression : Expr d → String
  | .const q => toString q
  | .score i => s!"u[{i.val + 1}]"
  | .clipped i => s!"clip(u[{i.val + 1}])"
  | .magnitude j => s!"m[{j}]"
  | .scale q e => if q = 1 then expression e else if q = -1 then s!"-({expression e})" else s!"{q}*({expression e})"
  | .sum terms => if terms.isEmpty then "0" else " + ".intercalate (terms.map expression)
  | .top count terms => (if count = 1 then "max(" else s!"top({count}; ") ++ commas (terms.map expression) ++ ")"
  | .hinge f y =>
    s!"the Lovász hinge at {spell y.report} of f = {tuple ((List.range (2 ^ d)).map fun S => f y (Read.ofBits d S))}"
  | .named text _ => text

def conditions (all : List (Inequality d)) : String :=
  if all.isEmpty then "true"
  else " and ".intercalate (all.map fun c =>
    s!"{expression c.left} {if c.strict then ">" else ">="} {expression c.right}")

def indent (lines : List String) : List String := lines.map ("  " ++ ·)

def link : Link d → List String
  | .nothing => ["nothing"]
  | .report name => [s!"report {quoted name}"]
  | .keep count => [s!"keep {count}"]
  | .branch [] yes _ => link yes
  | .branch all yes .nothing => s!"if {conditions all}:" :: indent (link yes)
  | .branch all yes no => s!"if {conditions all}:" :: indent (link yes) ++ "otherwise:" :: indent (link no)
  | .either first .nothing => link first
  | .either first second => "either" :: indent (link first) ++ "or" :: indent (link second)
  | .named text _ => [text]

def subject (labels : List String) (S : Subject d n) : List String :=
  let formulas := "Surrogate, at each label:"
    :: indent ((labels.zip (List.ofFn S.surrogate.loss)).map fun (name, e) => s!"{quoted name}: {expression e}")
  (s!"Scores: u[1] to u[{d}]" ++ if S.surrogate.domain.isEmpty then "" else s!", with {conditions S.surrogate.domain}")
    :: match S with
      | .hinge f => if Read.sameFamily f jaccard
        then ["Surrogate: the Lovász hinge of the Jaccard loss", s!"Labels: {commas labels}"] else formulas
      | .formulas _ => formulas

def targetName : Target n → String
  | .abstain => "abstain"
  | .binary => "binary"
  | .matrix _ => "matrix"

def target : Target n → List String
  | .matrix rows => "Target, with the labels in that order:"
    :: indent (rows.map fun row => s!"{quoted row.name}: {tuple (List.ofFn row.loss)}")
  | own => [s!"Target: the {targetName own} loss of f"]

def linkName (tight : Bool) : LinkName d → List String
  | .written rules => link rules ++ if tight then ["made tight"] else []
  | name => [name.parts.1 ++ name.parts.2.elim "" (s!" (epsilon {·})") ++ if tight then ", tight" else ""]

/-- Nothing, if it admits every distribution. -/
def systems (given : List (List (Fin n → Rat))) : List String :=
  if given.any (·.isEmpty) then [] else if given.isEmpty then ["false"]
  else given.map fun system => " and ".intercalate (system.map fun g => s!"{tuple (List.ofFn g)}·p >= 0")

def isUniform (p : Fin n → Rat) : Bool := (List.finRange n).all (p · * n = 1)
def atDistribution (p : Fin n → Rat) : String :=
  if isUniform p then "At the uniform distribution" else s!"At p = {tuple (List.ofFn p)}"

/-- What a finding is about, beside the subject. -/
def question : Finding d n → List String
  | .calibrate loss name tight given verdicts => target loss
    ++ (if verdicts matches [.noLink] then []
      else "Link, with every way of breaking ties:" :: indent (linkName tight name))
    ++ if (systems given).isEmpty then ["Distributions: all"]
      else "Distributions: each p that satisfies one of these lines:" :: indent (systems given)
  | .solve _ _ optima => optima.flatMap (target ·.target)
  | _ => []

def verdict : Verdict → String
  | .upper c =>
    s!"At these distributions the link is calibrated: the target's regret is at most {c} times the surrogate's."
  | .lower c => s!"For some way of breaking ties, it has no constant below {c}."
  | .notCalibrated => "The link is not calibrated, for some way of breaking ties."
  | .worst δ c => s!"Its worst regret is {δ}: the target's regret is at most that plus {c} times the surrogate's."
  | .everyLink c => s!"No link has a constant below {c}."
  | .noLink => "No link is calibrated."

def words : Finding d n → List String
  | .classify answers =>
    let say (a : Property d × Bool) :=
      (if a.1 matches .modular then "modular polymatroid" else a.1.name) ++ if a.2 then " yes" else " no"
    let shown := answers.filter fun a => a.2 || !(a.1 matches .loop _)
    [s!"Of f: {commas (shown.map say)}."]
  | .embedding => ["The hinge embeds the abstain loss."]
  | .reports count => [s!"The number of essential classes of reports is {count}."]
  | .regions p count inCube => [s!"{atDistribution p}, the number of the risk's affine pieces is {count}"
    ++ inCube.elim "." (s!", and in the cube it is {·}.")]
  | .solve p least optima => s!"{atDistribution p}, the surrogate's least risk is {least}." :: optima.map fun o =>
    s!"That of the {targetName o.target} target is {o.risk}, at {commas (o.reports.map quoted)} and no other report."
  | .calibrate _ _ _ _ verdicts => verdicts.map verdict

/-! ## JSON, under the keys that `lovasz` has -/

abbrev Fields := List (String × Json)

def exact {α : Type} [ToString α] (x : α) : Json := .str (toString x)
def strings (lines : List String) : Json := .arr (lines.map Json.str).toArray

def distribution (labels : List String) (p : Fin n → Rat) : String × Json :=
  ("distribution", if isUniform p then "uniform"
    else .mkObj (((labels.zip (List.ofFn p)).filter (·.2 ≠ 0)).map fun (name, weight) => (name, exact weight)))

def verdictFields (verdicts : List Verdict) : Fields :=
  let regret : Fields := verdicts.filterMap fun
    | .upper c => some ("upper", exact c)
    | .lower c | .everyLink c => some ("lower", exact c)
    | _ => none
  let rest : Fields := verdicts.flatMap fun
    | .upper _ => [("calibrated", .bool true), ("worst_regret", "0")]
    | .lower _ => []
    | .notCalibrated => [("calibrated", .bool false)]
    | .worst δ c => [("worst_regret", exact δ), ("worst_slope", exact c)]
    | .everyLink c => [("best", .mkObj [("lower", exact c)])]
    | .noLink => [("calibrated", .bool false), ("link", "any")]
  if regret.isEmpty then rest else ("regret", .mkObj regret) :: rest

def fields (labels : List String) : Finding d n → Fields
  | .classify answers =>
    let those (test : Property d → Bool) : Fields := (answers.filter (test ·.1)).map fun a => (a.1.name, .bool a.2)
    let loops := answers.filterMap fun | (.loop i, true) => some (Json.num (i.val + 1 : Nat)) | _ => none
    ("symmetry", .mkObj (those (· matches .flips | .permutations)))
      :: those (fun property => !(property matches .flips | .permutations | .loop _))
      ++ if (List.finRange d).all fun i => answers.any (·.1.name = (Property.loop i).name)
        then [("loops", .arr loops.toArray)] else []
  | .embedding => [("holds", .bool true)]
  | .reports count => [("essential_count", exact count)]
  | .regions p count inCube =>
    distribution labels p :: ("count", exact count) :: inCube.toList.map ("cube_count", exact ·)
  | .solve p least optima =>
      distribution labels p :: ("surrogate", .mkObj [("risk", exact least)]) :: optima.map fun o =>
    (if o.target matches .matrix _ then "target" else targetName o.target,
      .mkObj [("risk", exact o.risk), ("optimal", strings o.reports), ("optimal_count", exact o.reports.length)])
  | .calibrate loss name tight given verdicts =>
    [("target", .str (targetName loss)), ("link", .str name.parts.1), ("tight", .bool tight)]
      ++ name.parts.2.toList.map ("epsilon", exact ·)
      ++ (if (systems given).isEmpty then [] else [("given", .str (" or ".intercalate (systems given)))])
      ++ verdictFields verdicts

def place : Finding d n → Option String
  | .classify _ => "function"
  | .embedding => "embedding"
  | .reports _ => "reports"
  | .regions .. => "regions"
  | .solve .. => "solve"
  | .calibrate _ _ _ _ [.noLink] => "any_link"
  | .calibrate .. => none

/-- Each finding has the place that it has in the answer of `certify`. One that is alone is also at the top, as it is in
the answers of the other commands. -/
def answer (labels : List String) (S : Subject d n) (findings : List (Finding d n)) : Fields :=
  let object (finding : Finding d n) := Json.mkObj (fields labels finding)
  let links := findings.filter (place · |>.isNone)
  [("problem", strings (subject labels S ++ findings.flatMap question)), ("k", .num d)]
    ++ findings.filterMap (fun finding => (place finding).map (·, object finding))
    ++ (if links.isEmpty then [] else [("links", .arr (links.map object).toArray)])
    ++ match findings with
      | [finding] => fields labels finding
      | _ => []

end Lovasz.Print
