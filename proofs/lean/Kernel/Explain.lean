import Kernel.Check
import Kernel.Findings
import Lean.Data.Json.Printer
/-!
Words for why a test failed. For a bound, this runs the parts of `checkBound` one at a time until one fails. It is
called only after the refusal, so it has no say in the verdict.
-/
namespace Lovasz.Kernel
variable {d n : Nat}

/-- As a JSON string, so that no name can pass for a line of the kernel's own. -/
def quoted (name : String) : String := (Lean.Json.str name).compress
def commas (items : List String) : String := ", ".intercalate items
def tuple (values : List Rat) : String := s!"({commas (values.map toString)})"

def Property.name : Property d → String
  | .polymatroid => "polymatroid"
  | .modular => "modular"
  | .flips => "flips"
  | .permutations => "permutations"
  | .strictlyIncreasing => "strictly_increasing"
  | .strictlySubmodular => "strictly_submodular"
  | .loop i => s!"loop {i.val + 1}"

namespace Explain

def unlessTrue (ok : Bool) (reason : Unit → String) : Option String := if ok then none else some (reason ())

def inObligation (P : Problem d n) (c δ : Rat) (factor : Option Rat) (compared : Array Vec) (o : Obligation)
    (position : Nat) : Option String :=
  unlessTrue (o.valid P c δ factor compared) fun _ =>
    let place := (P.target.filter (·.name == o.report)).findSome? fun row => P.given.zipIdx.findSome? fun (system, s) =>
      P.target.zipIdx.findSome? fun (rival, r) =>
        unlessTrue (((o.multipliers.getD s []).getD r {}).valid c compared o.losses system fun y =>
          row.loss y - rival.loss y - δ) fun _ => s!" for system {s} and rival {quoted rival.name}"
    s!"the multipliers of obligation {position} do not give the constant {c}"
      ++ if o.shared.isNone then place.getD "" else ""

def atLeaf (P : Problem d n) (link : Link d) (met : String × Vec → Bool) (leaf : Piece) : Option String :=
  let everywhere (test : String → Piece → Bool) := P.onDomain (link.forEach test) leaf
  if P.onDomain (P.leafMet link met) leaf then none else
  unlessTrue (P.onDomain (link.offers (fun _ => true) fun _ => false) leaf) (fun _ => "the link may allow no report")
  <|> unlessTrue (everywhere fun r _ => P.target.any (·.name == r))
    (fun _ => "the link may allow a report that the target lacks")
  <|> unlessTrue (everywhere fun _ X => (P.lossForms X.generators).isSome) (fun _ => "a loss is not linear")
  <|> unlessTrue (everywhere fun _ => P.pieceMet none fun _ => true) (fun _ => "a loss falls along a ray")
  <|> P.target.findSome? fun row =>
    unlessTrue (everywhere fun r X => r != row.name || P.pieceMet none (fun z => met (r, z)) X) fun _ =>
      s!"an obligation for {quoted row.name} is missing"

def bound (P : Problem d n) (c δ : Rat) (proof : BoundProof d) : String :=
  let met := Std.HashSet.ofList (proof.obligations.map fun o => (o.report, o.losses))
  let compared := proof.scores.filterMap P.lossesAt
  let link := P.link.expand
  Option.getD (dflt := "the bound does not hold") <|
    unlessTrue (0 ≤ c) (fun _ => "the constant is negative")
    <|> proof.scores.findSome? (fun w => unlessTrue (P.lossesAt w).isSome fun _ =>
      s!"the comparison score {tuple (List.ofFn w)} is outside the domain")
    <|> unlessTrue (proof.factor.all (P.embeds compared))
      (fun _ => "a report of the target is not that factor times a comparison score")
    <|> proof.obligations.zipIdx.findSome? (fun (o, i) => inObligation P c δ proof.factor compared.toArray o i)
    <|> proof.tree.findSome? (fun X => (atLeaf P link met.contains X).map
      (s!"{·}, at the leaf with generators {commas (X.generators.map tuple)}")) (.ofCone (wholeSpace d))

end Explain
end Lovasz.Kernel
