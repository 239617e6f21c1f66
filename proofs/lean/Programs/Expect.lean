import Programs.Print
/-!
Holding valid findings to a question: `--function`, `--target`, `--link` and `--expect`, as `lovasz-verify` has them. A
function is compared by value, and a link by the words in which the kernel prints it.
-/
namespace Lovasz.Expect
open Lean Kernel
variable {d n : Nat}

/-- A number as people write it: `-3/4`, `0.25` or `1e-3`. -/
def number (text : String) : Except String Rat := do
  let decimal (text : String) : Except String Rat :=
    match Json.parse (if text.startsWith "." then "0" ++ text else text) with
    | .ok (.num x) => pure (mkRat x.mantissa (10 ^ x.exponent))
    | _ => throw s!"{quoted text} is not a number"
  match text.splitOn "/" with
  | [a, b] =>
    if (← decimal b) = 0 then throw s!"{quoted text} divides by zero"
    return (← decimal a) / (← decimal b)
  | _ => decimal text

def numbers (text : String) : Except String (List Rat) := (text.splitOn ",").mapM number

/-- At each size, the function if it has that size. -/
abbrev Function := (k : Nat) → Option (Family Rat k)

def bySize (value : Nat → Rat) : Function := fun _ => some fun _ S => value S.size
def tversky {k : Nat} (a b : Rat) : Family Rat k := fun y S =>
  let errors := a * Subset.size (fun i => S i && !y i) + b * Subset.size (fun i => S i && y i)
  errors / (errors + Subset.size fun i => !S i && y i)

def builtIn (argument : String) : Option (Except String Function) :=
  match argument.splitOn ":" with
  | ["jaccard"] | ["iou"] => some (pure fun _ => some jaccard)
  | ["symmetric-jaccard"] => some (pure fun _ => some fun y S => (jaccard y S + jaccard (!y ·) S) / 2)
  | ["dice"] => some (pure fun _ => some (tversky (1 / 2) (1 / 2)))
  | ["hamming"] => some (pure (bySize fun s => s))
  | ["zero-one"] => some (pure (bySize fun s => if s = 0 then 0 else 1))
  | ["capped", r] => some do let r ← number r; pure (bySize fun s => min (s : Rat) r)
  | ["geometric", β] => some do let β ← number β; pure (bySize (1 - β ^ ·))
  | ["tversky", both] => some do
    let [a, b] ← numbers both | throw "tversky takes two numbers"
    pure fun _ => some (tversky a b)
  | ["by-size", values] => some do
    let values ← numbers values
    pure fun k => if values.length = k + 1 then bySize (values.getD · 0) k else none
  | ["weighted", weights] => some do
    let weights ← numbers weights
    pure fun k => if weights.length = k then some fun _ S =>
      total ((List.finRange k).filter S) (weights.getD · 0) else none
  | _ => none

/-- `{"order": "binary"}` with `values` or `by_label`. -/
def table (json : Json) : Except String Function := do
  let values := Read.list fun | .str text => number text | json => number json.compress
  unless (← Read.field json "order" Read.string) = "binary" do throw "its order must be \"binary\""
  let row : String → Option (List Rat) ←
    if Read.has json "values" then (fun row _ => some row) <$> Read.field json "values" values
    else do
      let rows ← (← Read.field json "by_label" (·.getObj?)).toList.mapM fun (label, row) => return (label, ← values row)
      pure (rows.lookup ·)
  pure fun k => if (labels k).all fun y => (row (spell y.report)).any (·.length = 2 ^ k)
    then some fun y S => ((row (spell y.report)).getD []).getD (Read.bits S) 0 else none

inductive LinkAsked where
  | any | best | named (name : String) | file (json : Json)

def linkNamed (argument : String) : Option (Except String LinkAsked) :=
  match argument.splitOn ":" with
  | ["any"] => some (pure .any)
  | ["best"] => some (pure .best)
  | ["argmax"] => some (pure (.named "top:1"))
  | [name] =>
    if name ∈ ["least-abstain", "most-abstain", "envelope", "largest-gap", "largest-share", "sign"]
    then some (pure (.named name)) else none
  | [name, τ] => if name ∈ ["gap-near", "threshold", "bep", "top"] then some (return .named s!"{name}:{← number τ}")
    else none
  | _ => none

structure Question where
  function : Option Function := none
  k : Option Nat := none
  target : Option String := none
  link : Option LinkAsked := none
  epsilon : Option Rat := none
  tight : Bool := false
  verdicts : List String := []

namespace Question
variable (Q : Question)

def hasLink (name : LinkName d) (tight : Bool) (verdicts : List Verdict) : LinkAsked → Bool
  | .any => verdicts.any (· matches .upper _ | .noLink)
  | .best => verdicts.any (· matches .everyLink _ | .noLink)
  | .named text => name.parts.1 = text && tight = Q.tight && name.parts.2.all (· = Q.epsilon.getD (1 / (2 * d)))
  | .file json => (Read.link d json).toOption.any (Print.linkName Q.tight · = Print.linkName tight name)

def selects : Finding d n → Bool
  | .calibrate target name tight _ verdicts =>
    Q.target.all (· = Print.targetName target) && Q.link.all (Q.hasLink name tight verdicts)
  | _ => Q.target.isNone && Q.link.isNone

/-- A finding under a condition says less than one without, and a target that is not f's own could be 0 everywhere. -/
def counts (finding : Json) : Bool :=
  Read.has finding "given" = Q.verdicts.any (·.startsWith "given=")
    && !(Q.function.isSome && (finding.getObjVal? "target").toOption == some "matrix")
end Question

/-- The verdict is `FIELD=VALUE`, or a flag such as `calibrated` or `not-modular`. Some finding must show it, and none
may deny it. A field may be named from the top of `answer` too, as in `regions.count`. -/
def requireVerdict (findings : List Json) (verdict : String) : Except String Unit := do
  let (paths, wanted) := match verdict.splitOn "=" with
    | ["holds"] => (["holds", "calibrated", "polymatroid"], "true")
    | ["refuted"] => (["holds", "calibrated", "polymatroid"], "false")
    | path :: first :: rest => ([path], "=".intercalate (first :: rest))
    | _ => if verdict.startsWith "not-" then ([(verdict.drop 4).toString], "false") else ([verdict], "true")
  let values := paths.flatMap fun path => findings.filterMap fun finding =>
    ((path.splitOn ".").foldlM Json.getObjVal? finding).toOption.map (path, ·)
  if values.isEmpty then throw s!"{quoted verdict} was expected, and no claim shows it"
  for (path, value) in values do
    unless (value.getStr?.toOption.getD value.compress) = wanted do
      throw s!"{quoted verdict} was expected, but {quoted path} is {value.compress}"

def functionOf : Subject d n → Option (Family Rat d)
  | .hinge f => some f
  | .formulas _ => none

def hold (Q : Question) (labels : List String) (S : Subject d n) (findings : List (Finding d n)) : Except String Unit :=
    do
  unless Q.k.all (· = d) do throw s!"the certificate has k = {d}"
  if let some function := Q.function then
    let some f := functionOf S | throw "the certificate is about no one function"
    unless (function d).any (Read.sameFamily f) do throw "the certificate is about another function"
  let selected := findings.filter Q.selects
  if selected.isEmpty then throw "the certificate claims nothing about the target and the link asked for"
  let objects := selected.flatMap fun finding =>
    -- The constants of one link are no answer about any link.
    let own := Json.mkObj <| (Print.fields labels finding).filter fun (key, _) =>
      !(Q.link matches some .any) || key ∈ ["calibrated", "target", "given"]
    if Q.counts own then own :: (Print.place finding).toList.map fun key => .mkObj [(key, own)] else []
  Q.verdicts.forM (requireVerdict objects)

end Lovasz.Expect
