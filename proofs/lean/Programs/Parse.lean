import Kernel.Claims
import Programs.Problem
/-!
From the JSON of a plain certificate to its findings, and the evidence for each. The names of the labels go from here to
the printed page. All else that is printed passes through `check`.
-/
namespace Lovasz.Read
open Lean Kernel
variable {d n : Nat}

partial def tree (d : Nat) : Reader Kernel.Tree
  | .arr #[] => pure .leaf
  | .arr #[form, first, second] => return .cut (← vector (d + 1) number form).toList (← tree d first) (← tree d second)
  | json => expected "[] or [form, first, second]" json

def weights : Reader (List (Nat × Rat)) := list fun
  | .arr #[position, α] => return (← index position, ← number α)
  | json => expected "[position, multiplier]" json

def multipliers : Reader Multipliers := fun json => do
  only ["scores", "given"] json
  return ⟨← field json "scores" weights (some []), ← field json "given" (list number) (some [])⟩

def obligation (n : Nat) : Reader Obligation := fun json => do
  only ["report", "losses", if has json "shared" then "shared" else "multipliers"] json
  return ⟨← field json "report" string, (← field json "losses" (vector n number)).toList,
    ← field json "multipliers" (list (list multipliers)) (some []), ← optional json "shared" multipliers⟩

def bound (d n : Nat) : Reader (Rat × Method d) := fun json => do
  let c ← field json "constant" number
  let obligations (_ : Unit) := field json "obligations" (list (obligation n))
  match ← field json "method" string "tree" with
  | "tree" =>
    only ["constant", "method", "scores", "factor", "obligations", "tree"] json
    return (c, .tree ⟨← field json "scores" (list (numbers d)), ← optional json "factor" number, ← obligations (),
      ← field json "tree" (tree d)⟩)
  | "simplices" =>
    only ["constant", "method", "flips", "permutations", "obligations"] json
    return (c, .simplices ⟨← field json "flips" flag false, ← field json "permutations" flag false⟩ (← obligations ()))
  | "shares" => only ["constant", "method"] json; return (c, .shares)
  | other => throw s!"unknown method {quoted other}"

def witness (d n : Nat) : Reader (Witness d n) := fun json => do
  only ["distribution", "point", "approach", "report", "better", "tree"] json
  return ⟨← field json "distribution" (numbers n), ← field json "point" (numbers d), ←
    field json "approach" (numbers d),
    ← field json "report" string, ← field json "better" string, ← optional json "tree" (tree d)⟩

def against (d n : Nat) : Reader ((Fin d → Rat) × List (Fin n → Rat)) := fun json => do
  only ["point", "distributions"] json
  return (← field json "point" (numbers d), ← field json "distributions" (list (numbers n)))

def standing (n : Nat) : Reader (Standing n) := fun json => do
  if has json "mixture" then only ["mixture"] json; return .redundant (← field json "mixture" weights)
  else only ["distribution"] json; return .essential (← field json "distribution" (numbers n))

def standings (n : Nat) : Reader (Array (Standing n)) := fun json => List.toArray <$> list (standing n) json

def tightness (d n : Nat) : Reader (Evidence d n) := fun json => do
  only ["witnesses", "carriers"] json
  let carrier : Reader (String × CarrierProof n) := fun json => do
    only ["report", "mixture", "distribution"] json
    return (← field json "report" string, ⟨← field json "mixture" weights, ← field json "distribution" (numbers n)⟩)
  return { standings := ← field json "witnesses" (standings n), carriers := ← field json "carriers" (list carrier) }

abbrev Claim (d n : Nat) := Finding d n × Evidence d n

/-- The verdicts on a link, and their evidence. Each key is read here, or refused. -/
def verdicts (json : Json) (others : List String) (evidence : Evidence d n) :
    Except String (List Verdict × Evidence d n) := do
  match has json "bound", has json "counterexample", has json "no_link" with
  | true, false, false =>
    only (["link", "tight", "bound", "attained", "best"] ++ others) json
    let (c, method) ← field json "bound" (bound d n)
    let (witness, against) := (← optional json "attained" (witness d n), ← optional json "best" (against d n))
    return (.upper c :: (if witness.isSome || c = 0 then [.lower c] else [])
      ++ (against.map fun _ => .everyLink c).toList,
      { evidence with bound := method, witness, against })
  | false, true, false =>
    only (["link", "tight", "counterexample", "worst"] ++ others) json
    let worst ← optional json "worst" fun json => do
      only ["regret", "bound"] json
      return (← field json "regret" number, ← field json "bound" (bound d n))
    return (.notCalibrated :: (worst.map fun (δ, c, _) => .worst δ c).toList,
      { evidence with bound := worst.map (·.2.2), witness := ← field json "counterexample" (witness d n) })
  | false, false, true =>
    only ("no_link" :: others) json
    return ([.noLink], { against := ← field json "no_link" (against d n) })
  | _, _, _ => throw "expected exactly one of \"bound\", \"counterexample\" and \"no_link\""

def calibration (target : Reader (Target n)) (others : List String) : Reader (Claim d n) := fun json => do
  let tight ← optional json "tight" (tightness d n)
  let (verdicts, evidence) ← verdicts json (["target", "given"] ++ others) (tight.getD {})
  let given ← field json "given" (list (list (numbers n))) (some [[]])
  if given.isEmpty then throw "given: there must be a system"
  let link ← if has json "no_link" then pure (.written .nothing) else field json "link" (link d)
  if tight.isSome && link matches .written _ then throw "tight: the link must be one of the hinge's, by name"
  return (.calibrate (← field json "target" target) link tight.isSome given verdicts, evidence)

def classification (d : Nat) : Reader (List (Property d × Bool)) := fun json => do
  let properties : List (Property d) :=
    [.polymatroid, .modular, .flips, .permutations, .strictlyIncreasing, .strictlySubmodular]
  only ("kind" :: "loops" :: properties.map (·.name)) json
  let answers ← properties.filterMapM fun property => return (← optional json property.name flag).map (property, ·)
  let loops ← optional json "loops" (list (coordinate d))
  if answers.isEmpty && loops.isNone then throw "there must be a property"
  return answers ++ loops.elim [] fun loops => (List.finRange d).map fun i => (Property.loop i, decide (i ∈ loops))

def claim (target : Reader (Target n)) : Reader (Claim d n) := fun json => do
  match ← field json "kind" string with
  | "classify" => return (.classify (← classification d json), {})
  | "embedding" => only ["kind"] json; return (.embedding, {})
  | "reports" =>
    only ["kind", "essential_count", "witnesses"] json
    return (.reports (← field json "essential_count" index), { standings := ← field json "witnesses" (standings n) })
  | "regions" =>
    only ["kind", "distribution", "count", "cube_count"] json
    return (.regions (← field json "distribution" (numbers n)) (← field json "count" index)
      (← optional json "cube_count" index), {})
  | "solve" =>
    only ["kind", "distribution", "risk", "targets"] json
    let optimum : Reader (Optimum n) := fun json => do
      only ["target", "risk", "optimal"] json
      return ⟨← field json "target" target, ← field json "risk" number, ← field json "optimal" (list string)⟩
    return (.solve (← field json "distribution" (numbers n)) (← field json "risk" number)
      (← field json "targets" (list optimum) (some [])), {})
  | "calibrate" => calibration target ["kind"] json
  | other => throw s!"unknown kind {quoted other}"

structure Document where
  {d n : Nat}
  labels : List String
  subject : Subject d n
  certificate : Certificate d n

/-- With no list of `claims`, the document is itself one claim about a link. -/
def about (json : Json) (keys labels : List String) (subject : Subject d n) (target : Reader (Target n)) :
    Except String Document := do
  let keys := ["format", "version", "dimension", "domain", "candidates", "tree"] ++ keys
  let claims ← if has json "claims" then only ("claims" :: keys) json; field json "claims" (list (claim target))
    else pure [← calibration target keys json]
  if claims.isEmpty then throw "claims: there must be one"
  return ⟨labels, subject,
    ⟨← field json "candidates" (list (numbers d)) (some []), ← field json "tree" (tree d) (some .leaf), claims⟩⟩

def document : Reader Document := fun json => do
  unless (json.getObjVal? "format").toOption == some "lovasz-plain-certificate" do
    throw "\"format\" is not \"lovasz-plain-certificate\""
  discard <| field json "version" (integer 1 2)
  -- Some links list all 3^d reports.
  let d ← field json "dimension" (integer 1 10)
  let domain ← field json "domain" (conditions d) (some [])
  if has json "hinge" then
    let f ← field json "hinge" (family d)
    let names := (labels d).map (spell ·.report)
    if domain.isEmpty then about json ["hinge"] names (.hinge f) (target (.hinge f))
    else about json ["hinge"] names (.formulas { hingeSurrogate f with domain }) fun json =>
      return .matrix ((Subject.hinge f).rows (← target (.hinge f) json))
  else
    let names ← field json "labels" (list string)
    named "label" names
    let subject := Subject.formulas ⟨(← field json "surrogate" (vector names.length (expression d))).get, domain⟩
    about json ["labels", "surrogate"] names subject (target subject)

end Lovasz.Read
