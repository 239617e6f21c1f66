import Kernel.Findings
import Kernel.Explain
import Programs.Values
/-!
From the JSON of a plain certificate, which ../certificate.md specifies, to formulas, links and targets. A mistake here
could make a verdict one on another problem, which is why the kernel prints the problem as it was read.
-/
namespace Lovasz.Read
open Lean Kernel
variable {d n : Nat}

def coordinate (d : Nat) : Reader (Fin d) := fun json => do
  let i := (← integer 1 d json) - 1
  if h : i < d then pure ⟨i, h⟩ else expected "a coordinate" json

def operation : Json → Option (String × List Json)
  | .arr ⟨.str name :: arguments⟩ => some (name, arguments)
  | _ => none

partial def expression (d : Nat) : Reader (Kernel.Expr d) := fun json => do
  if let .str _ := json then return .const (← number json)
  match operation json with
  | some ("u", [i]) => return .score (← coordinate d i)
  | some ("clip", [i]) => return .clipped (← coordinate d i)
  | some ("s", [j]) => return .largest (← integer 1 d j)
  | some ("m", [j]) => return .magnitude (← integer 0 (d + 1) j)
  | some ("affine", constant :: rest) =>
    let coefficient ← within "affine" (numbers d (.arr rest.toArray))
    let terms := ((List.finRange d).filter (coefficient · ≠ 0)).map fun i => .scale (coefficient i) (.score i)
    return .sum (.const (← number constant) :: terms)
  | some ("scale", [q, e]) => return .scale (← number q) (← expression d e)
  | some ("abs", [e]) => return .abs (← expression d e)
  | some ("sum", terms) => return .sum (← terms.mapM (expression d))
  | some ("max", terms@(_ :: _)) => return .max (← terms.mapM (expression d))
  | some ("min", terms@(_ :: _)) => return .min (← terms.mapM (expression d))
  | some ("top", count :: terms) => return .top (← integer 0 terms.length count) (← terms.mapM (expression d))
  | _ => expected "an expression" json

def comparison (d : Nat) : Reader (List (Inequality d))
  | json@(.arr #[left, .str relation, right]) => do
    let (a, b) := (← expression d left, ← expression d right)
    match relation with
    | ">=" => pure [⟨a, false, b⟩]
    | ">" => pure [⟨a, true, b⟩]
    | "<=" => pure [⟨b, false, a⟩]
    | "<" => pure [⟨b, true, a⟩]
    | "=" => pure [⟨a, false, b⟩, ⟨b, false, a⟩]
    | _ => expected "one of <, <=, =, >= and > in the middle" json
  | json => expected "[left, relation, right]" json

def conditions (d : Nat) : Reader (List (Inequality d)) := fun json => (list (comparison d) json).map List.flatten

/-- As `--link` spells it, with its ε. -/
def _root_.Lovasz.Kernel.LinkName.parts : LinkName d → String × Option Rat
  | .leastAbstain ε => ("least-abstain", ε)
  | .mostAbstain ε => ("most-abstain", ε)
  | .envelope ε => ("envelope", ε)
  | .largestGap ε => ("largest-gap", ε)
  | .gapNear ε τ => (s!"gap-near:{τ}", ε)
  | .largestShare => ("largest-share", none)
  | .sign => ("sign", none)
  | .threshold τ => (s!"threshold:{τ}", none)
  | .bep τ => (s!"bep:{τ}", none)
  | .written (.named text _) => (text, none)
  | .written _ => ("rules", none)

partial def link (d : Nat) : Reader (LinkName d) := fun json => do
  let rule : Reader (Link.Rule d) := fun json => do
    only ["if", "then"] json
    return (← field json "if" (conditions d) (some []), (← field json "then" (link d)).link)
  match operation json with
  | some ("report", [name]) => return .written (.report (← string name))
  | some ("keep", [j]) => return .written (.keep (← integer 0 d j))
  | some ("top", [count]) => return .written (.top (← integer 1 d count))
  | some ("first", rules) => return .written (.firstMatch (← list rule (.arr rules.toArray)))
  | some ("any", rules) => return .written (.anyMatch (← list rule (.arr rules.toArray)))
  | some ("sign", []) => return .sign
  | some ("least-abstain", [ε]) => return .leastAbstain (← number ε)
  | some ("most-abstain", [ε]) => return .mostAbstain (← number ε)
  | some ("envelope", [ε]) => return .envelope (← number ε)
  | some ("largest-gap", [ε]) => return .largestGap (← number ε)
  | some ("largest-share", []) => return .largestShare
  | some ("gap-near", [ε, τ]) => return .gapNear (← number ε) (← number τ)
  | some ("threshold", [τ]) => return .threshold (← number τ)
  | some ("bep", [τ]) => return .bep (← number τ)
  | _ => expected "a link" json

def named (what : String) (names : List String) : Except String Unit := do
  if names.isEmpty then throw s!"there must be a {what}"
  unless (Std.HashSet.ofList names).size = names.length do throw s!"each {what} needs a name of its own"

def matrix (n : Nat) : Reader (List (Row n)) := fun json => do
  let rows ← list (fun row => do
    only ["report", "losses"] row
    return ⟨← field row "report" string, ← field row "losses" (numbers n)⟩) json
  named "report" (rows.map Row.name)
  return rows

def target (S : Subject d n) : Reader (Target n) := fun json =>
  match S, json with
  | .hinge _, .str "abstain" => pure .abstain
  | .hinge _, .str "binary" => pure .binary
  | _, _ => .matrix <$> matrix _ json

end Lovasz.Read
