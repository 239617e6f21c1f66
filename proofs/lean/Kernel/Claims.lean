import Kernel.Explain
import Kernel.Rules.Simplices
import Kernel.Rules.Tightening
/-!
From a certificate's evidence to its findings. Each step runs one test, and gives either the reason why it failed or a
proof of what it shows. So `check` cannot succeed without a proof of each finding, whatever the evidence is.
-/
namespace Lovasz.Kernel
variable {d n : Nat} {α : Type}

/-- A proof of `P`, or why there is none. -/
local notation "Shown " P:max => Except String (PLift P)

/-- Inlined as a macro, so that the reason is worked out only on failure. -/
@[macro_inline] def require (P : Prop) [Decidable P] (reason : String) : Shown P :=
  if h : P then pure ⟨h⟩ else throw reason

def found (x : Option α) (reason : String) : Except String { a // x = some a } :=
  match x with
  | some a => pure ⟨a, rfl⟩
  | none => throw reason

def each {P : α → Prop} (shown : ∀ a, Shown (P a)) : (l : List α) → Shown (∀ a ∈ l, P a)
  | [] => pure ⟨by simp⟩
  | a :: l => match shown a with
    | .error reason => .error reason
    | .ok first => (each shown l).map fun rest => ⟨List.forall_mem_cons.2 ⟨first.down, rest.down⟩⟩

inductive Method (d : Nat) where
  | tree (proof : BoundProof d)
  | simplices (symmetry : Symmetry) (obligations : List Obligation)
  /-- The constant that the link has for every polymatroid. -/
  | shares

/-- Each finding looks at the parts that it needs. -/
structure Evidence (d n : Nat) where
  standings : Array (Standing n) := #[]
  carriers : List (String × CarrierProof n) := []
  bound : Option (Method d) := none
  witness : Option (Witness d n) := none
  /-- A score, and distributions that rule out each report there. -/
  against : Option ((Fin d → Rat) × List (Fin n → Rat)) := none

structure Certificate (d n : Nat) where
  /-- For formulas: the candidates, and a tree that settles the losses. -/
  scores : List (Fin d → Rat)
  tree : Tree
  claims : List (Finding d n × Evidence d n)

/-- What several findings need, worked out when the first asks for it. -/
structure Context (S : Subject d n) where
  tree : Tree
  candidates : Thunk (Except String (Candidates S))

def polymatroid (f : Family Rat d) : Shown (∀ y, Polymatroid (f y)) :=
  require (Property.polymatroid.Holds f) "f is not a polymatroid"

def candidatesOf (scores : List (Fin d → Rat)) (tree : Tree) : (S : Subject d n) → Except String (Candidates S)
  | .hinge f => return .ofHinge (← polymatroid f).down
  | .formulas S => do
    let ⟨losses, all⟩ ← found (allSome (scores.map S.lossesAt)) "a candidate is outside the domain"
    let ⟨ok⟩ ← require (S.verticesAmong losses tree)
      "a loss is not linear on a leaf, or falls along a ray, or a vertex is not among the candidates"
    return .ofFormulas all ok

def essentialsOf {S : Subject d n} (C : Candidates S) (standings : Array (Standing n)) :
    Except String { all : List Vec // ∀ (K : Type) [OrderedField K] (a : Fin n → K), S.Essential a ↔ ∃ z ∈ all,
        liftVec n z = a } := do
  let standing (i : Nat) := standings.getD i (.redundant [])
  let ⟨ok⟩ ← each (fun z : Vec × Nat => require ((standing z.2).valid C.losses z.1)
    s!"witness {z.2} shows its report neither essential nor redundant") C.losses.zipIdx
  return ⟨_, fun _ _ => essentials_sound ok⟩

def counted (what : String) (count found : Nat) : Shown (found = count) :=
  require _ s!"there are {found} {what}, and not {count}"

/-! ## Links -/

def LinkName.constant : LinkName d → Option Rat
  | .leastAbstain ε | .mostAbstain ε | .envelope ε | .largestGap ε | .gapNear ε _ => some (1 / ε)
  | .largestShare => some (d + 1 / 2)
  | _ => none

def bySimplices {f : Family Rat d} (binary : Bool) (link : Link d) (given) (c δ : Rat) (symmetry : Symmetry)
    (obligations : List Obligation) :
    Shown (∀ (K : Type) [OrderedField K], (hingeProblem f (ownTarget f binary) link given).Bound K c δ) := do
  let P := hingeProblem f (ownTarget f binary) link given
  let losses := (reports d).map (reportLosses f)
  let compared := losses.toArray
  let ⟨hf⟩ ← polymatroid f
  let ⟨range⟩ ← require (1 ≤ d ∧ 0 ≤ c ∧ 0 ≤ δ) "the constant is negative"
  let ⟨fits⟩ ← require (link.fits binary) "the link must read only magnitudes, and keep signs that the target allows"
  let ⟨has⟩ ← require (symmetry.of f) "f lacks a symmetry that the bound uses"
  let ⟨free⟩ ← require (symmetry.flips ∨ symmetry.permutations → given.any (·.isEmpty))
    "a bound under a condition can use no symmetry"
  let ⟨embeds⟩ ← require (P.embeds losses (ownFactor binary)) "the target is not f's own"
  let ⟨valid⟩ ← each (fun o : Obligation => require (o.valid P c δ (some (ownFactor binary)) compared)
    s!"the multipliers of an obligation for {quoted o.report} do not give the constant {c}") obligations
  let met := Std.HashSet.ofList (obligations.map fun o => (o.report, o.losses))
  let ⟨ok⟩ ← require (link.forEachVertex (vertexMet f binary c (symmetry.simplices d) met.contains))
    s!"an obligation is missing, where a share does not give the constant {c}"
  return ⟨fun _ _ => simplices_sound hf range fits has free embeds valid ok⟩

def ownBound (S : Subject d n) (target : Target n) (link : Link d) (given) (c δ : Rat) (symmetry : Symmetry)
    (obligations : List Obligation) :
    Shown (∀ (K : Type) [OrderedField K], Problem.Bound ⟨S.surrogate, S.rows target, link, given⟩ K c δ) :=
  match S, target, given with
  | .hinge _, .abstain, given => bySimplices false link given c δ symmetry obligations
  | .hinge _, .binary, given => bySimplices true link given c δ symmetry obligations
  | _, _, _ => throw "a bound needs a tree, except for the hinge and f's own targets"

def showBound (S : Subject d n) (target : Target n) (link : Link d) (given) (known : Option Rat) (c δ : Rat)
    (method : Option (Method d)) : let P : Problem d n := ⟨S.surrogate, S.rows target, link, given⟩
    Shown (∀ (K : Type) [OrderedField K], P.Bound K c δ ∧ P.NotVacuous K) := do
  let P : Problem d n := ⟨S.surrogate, S.rows target, link, given⟩
  let own (symmetry obligations) : Shown (∀ (K : Type) [OrderedField K], P.Bound K c δ) :=
    ownBound S target link given c δ symmetry obligations
  let (⟨bound⟩, tree) : PLift (∀ (K : Type) [OrderedField K], P.Bound K c δ) × Tree ← match method with
    | some (.tree proof) =>
      let ⟨ok⟩ ← require (checkBound P c δ proof) (Explain.bound P c δ proof)
      pure (⟨fun _ _ => checkBound_sound ok⟩, proof.tree)
    | some (.simplices symmetry obligations) => pure (← own symmetry obligations, .leaf)
    | some .shares =>
      discard <| require (known = some c) s!"the link's constant for every f is not {c}"
      pure (← own {} [], .leaf)
    | none => throw "a bound is missing"
  let ⟨score⟩ ← require (P.hasScore tree) "no score is in the domain, or the tree does not settle its conditions"
  let ⟨distribution⟩ ← require P.hasDistribution "no distribution satisfies the given condition"
  return ⟨fun K _ => ⟨bound K, notVacuous_sound score distribution⟩⟩

/-- What the witness's report loses. The regret of its point must be at most `regret` of that. -/
def showLoss {S : Subject d n} (context : Context S) (target link given) (witness : Option (Witness d n))
    (regret : Rat → Rat) : Except String { loss : Rat // 0 < loss ∧ ∀ (K : Type) [OrderedField K],
      Problem.Loses ⟨S.surrogate, target, link, given⟩ (lift loss) (lift (regret loss) : K) } := do
  let P : Problem d n := ⟨S.surrogate, target, link, given⟩
  let some W := witness | throw "a witness is missing"
  let ⟨distribution⟩ ← require (isDistribution W.distribution) "the probabilities are not a distribution"
  let ⟨admitted⟩ ← require (P.admits W.distribution) "the distribution does not satisfy the given condition"
  let noBetter := s!"{quoted W.better} is no better than {quoted W.report}, or the target lacks one"
  let ⟨row, hrow⟩ ← found (target.find? (·.name == W.report)) noBetter
  let ⟨rival, hrival⟩ ← found (target.find? (·.name == W.better)) noBetter
  let loss := expectation W.distribution row.loss - expectation W.distribution rival.loss
  let ⟨pos⟩ ← require (0 < loss) noBetter
  let ⟨linked⟩ ← require (W.linked P)
    "on the way to the approach, a score may be outside the domain or not link to the report"
  let ⟨h, linear⟩ ← found ((P.riskAt W.distribution).formOn W.segment.generators {})
    "the risk is not linear on the way to the approach"
  let least := dot h (generator W.point) - regret loss
  let falls := s!"falls below the point's risk less {regret loss}"
  let ⟨floor⟩ : PLift (P.Floor W.distribution least) ← match W.tree with
    | some tree =>
      pure ⟨aboveOn_sound (← require (P.aboveOn tree W.distribution least) s!"the risk is not linear, or {falls}").down⟩
    | none =>
      let C ← context.candidates.get
      let ⟨above⟩ ← require (C.above W.distribution least) s!"the risk {falls}"
      pure ⟨fun _ _ _ => C.above_sound above⟩
  return ⟨loss, pos, fun _ _ => W.sound distribution admitted (List.mem_of_find?_eq_some hrow)
    (by simpa using List.find?_some hrow) (List.mem_of_find?_eq_some hrival) linked linear floor⟩

def showEveryReport {S : Subject d n} (context : Context S) (target link given) (evidence : Evidence d n)
    (bad : Rat → Rat → Bool) : Shown (∀ (K : Type) [OrderedField K] (Bad : K → K → Prop),
      (∀ a b, bad a b → Bad (lift a) (lift b)) → Problem.EveryReport ⟨S.surrogate, target, link, given⟩ Bad) := do
  let some (u, distributions) := evidence.against | throw "a witness against every link is missing"
  let ⟨reports⟩ ← require (target.isEmpty = false) "the target has no report"
  let ⟨z, at_u⟩ ← found (S.surrogate.lossesAt u) "the point is outside the domain"
  let C ← context.candidates.get
  match ok : unanswered C ⟨S.surrogate, target, link, given⟩ z distributions bad with
  | some row => throw s!"no distribution rules out {quoted row.name} at the point"
  | none => return ⟨fun _ _ _ => unanswered_sound (List.isEmpty_eq_false_iff.1 reports) at_u ok⟩

def showVerdict {S : Subject d n} (context : Context S) (target : Target n) (link : Link d) (given) (known : Option Rat)
    (evidence : Evidence d n) : (verdict : Verdict) →
    Shown (∀ (K : Type) [OrderedField K], verdict.Holds K ⟨S.surrogate, S.rows target, link, given⟩)
  | .upper c => showBound S target link given known c 0 evidence.bound
  | .lower c =>
    if zero : c = 0 then pure ⟨fun _ _ => .inl (zero ▸ lift_zero)⟩ else do
      let ⟨loss, _, loses⟩ ← showLoss context (S.rows target) link given evidence.witness (· / c)
      let ⟨pos⟩ ← require (0 < loss / c) "the constant is negative"
      return ⟨fun K _ => .inr ⟨_, lift_pos pos, by
        rw [← lift_mul, show c * (loss / c) = loss by grind]; exact loses K⟩⟩
  | .notCalibrated => do
    let ⟨_, pos, loses⟩ ← showLoss context (S.rows target) link given evidence.witness fun _ => 0
    return ⟨fun K _ => ⟨_, lift_pos pos, lift_zero (K := K) ▸ loses K⟩⟩
  | .worst δ c => do
    let ⟨bound⟩ ← showBound S target link given known c δ evidence.bound
    if zero : δ = 0 then return ⟨fun K _ => ⟨(bound K).1, (bound K).2, .inl zero⟩⟩
    else
      let ⟨loss, _, loses⟩ ← showLoss context (S.rows target) link given evidence.witness fun _ => 0
      let ⟨same⟩ ← require (loss = δ) s!"the counterexample's regret is {loss}, and not {δ}"
      return ⟨fun K _ => ⟨(bound K).1, (bound K).2, .inr (same ▸ lift_zero (K := K) ▸ loses K)⟩⟩
  | .everyLink c =>
    if zero : c = 0 then pure ⟨fun _ _ => .inl zero⟩ else do
      let ⟨every⟩ ← showEveryReport context (S.rows target) link given evidence fun loss regret => c * regret ≤ loss
      return ⟨fun K _ => .inr (every K _ fun _ _ h => lift_mul (K := K) c _ ▸ lift_le (of_decide_eq_true h))⟩
  | .noLink => do
    let ⟨every⟩ ← showEveryReport context (S.rows target) link given evidence fun _ regret => regret = 0
    return ⟨fun K _ => every K (fun _ regret => regret = 0) fun _ _ h =>
      (congrArg lift (of_decide_eq_true h)).trans lift_zero⟩

def tightened (link : Link d) (evidence : Evidence d n) : (S : Subject d n) → Context S →
    Except String { tight : Link d // ∀ (K : Type) [OrderedField K], S.Tightens K link tight }
  | .formulas _, _ => throw "only the hinge's links can be tight"
  | .hinge f, context => do
    let C ← context.candidates.get
    let ⟨essentials, listed⟩ ← essentialsOf C evidence.standings
    let replace (r : Report d) := replacementsOf f C essentials r ((evidence.carriers.lookup (spell r)).getD {})
    let ⟨ok⟩ ← each (fun r => require (replace r).isSome s!"the carriers of {spell r} are not shown") (reports d)
    return ⟨link.tightened fun r s => ((replace r).getD fun _ => r) s, fun K _ => ⟨_, fun r s => by
      obtain ⟨_, eq⟩ := Option.isSome_iff_exists.1 (ok r (mem_reports r))
      simpa only [eq, Option.getD_some] using replacementsOf_sound eq (listed K) s, rfl⟩⟩

def linkMeant {S : Subject d n} (context : Context S) (evidence : Evidence d n) (link : Link d) : (tight : Bool) →
    Except String { meant // ∀ (K : Type) [OrderedField K], if tight then S.Tightens K link meant else meant = link }
  | true => tightened link evidence S context
  | false => pure ⟨link, fun _ _ => rfl⟩

/-! ## Findings -/

instance {o : Optimum n} {rows q} : Decidable (o.Holds rows q) := inferInstanceAs (Decidable (_ ∧ _))

def showPieces (tree : Tree) (cube : Bool) (count : Nat) : (S : Subject d n) → (q : Fin n → Rat) →
    Shown (∀ (K : Type) [OrderedField K] (p : Distribution K (Fin n)), HasWeights p q →
      HasCount (IsPiece (if cube then InCube else S.surrogate.InDomain) (S.surrogate.risk p)) count)
  | .hinge f, q => do
    let ⟨pieces, ok⟩ ← found (hingePieces f q cube) "a chamber has no interior"
    let ⟨same⟩ ← counted (if cube then "regions in the cube" else "regions") count pieces
    return ⟨fun _ _ _ hp => same ▸ hingePieces_sound ok hp⟩
  | .formulas S, q => match cube with
    | true => throw "only the hinge has a count in the cube"
    | false => do
      let ⟨pieces, ok⟩ ← found (S.pieces q tree)
        "the domain is no polyhedron, or a leaf is thinner than it, or the risk is not linear on it"
      let ⟨same⟩ ← counted "regions" count pieces
      return ⟨fun _ _ _ hp => same ▸ pieces_sound ok hp⟩

def showFinding (S : Subject d n) (context : Context S) (evidence : Evidence d n) :
    (finding : Finding d n) → Shown (∀ (K : Type) [OrderedField K], finding.Holds K S)
  | .classify answers => match S with
    | .formulas _ => throw "there is no function to classify"
    | .hinge f => do
      let ⟨ok⟩ ← each (fun answer : Property d × Bool => require (answer.1.Holds f ↔ answer.2)
        s!"{quoted answer.1.name} is {!answer.2} of f") answers
      return ⟨fun _ _ => ok⟩
  | .embedding => match S with
    | .formulas _ => throw "only the hinge has an embedding"
    | .hinge f => do
      let ⟨hf⟩ ← polymatroid f
      return ⟨fun K _ => have hf := polymatroid_lifted (K := K) hf
        ⟨hinge_report hf, fun p => (exists_optimal mem_reports _ p).imp fun v => (optimal_iff hf p v).2⟩⟩
  | .reports count => do
    let ⟨all, listed⟩ ← essentialsOf (← context.candidates.get) evidence.standings
    let ⟨same⟩ ← counted "essential reports" count (distinct (all.map (padded n)))
    return ⟨fun K _ => same ▸ hasCount_distinct (fun _ _ => liftVec_eq_iff) (listed K)⟩
  | .regions q count inCube => do
    let ⟨distribution⟩ ← require (isDistribution q) "the probabilities are not a distribution"
    let ⟨all⟩ ← showPieces context.tree false count S q
    let ⟨whole⟩ ← require (inCube.isSome → S.surrogate.domain.isEmpty) "only the hinge has a count in the cube"
    let ⟨cube⟩ ← each (fun count => showPieces context.tree true count S q) inCube.toList
    return ⟨fun K _ => (exists_distribution distribution).imp fun p hp =>
      ⟨hp, all K p hp, fun count mem =>
        ⟨List.isEmpty_iff.1 (whole (Option.isSome_of_mem mem)), cube count (by simpa using mem) K p hp⟩⟩⟩
  | .solve q least targets => do
    let ⟨distribution⟩ ← require (isDistribution q) "the probabilities are not a distribution"
    let C ← context.candidates.get
    let ⟨above⟩ ← require (C.above q least) s!"some score has a risk below {least}"
    let ⟨reached⟩ ← require (∃ z ∈ C.losses, dot z (List.ofFn q) = least) s!"no score has the risk {least}"
    let ⟨optima⟩ ← each (fun o : Optimum n => require (o.Holds (S.rows o.target) q)
      s!"a target's least risk is not {o.risk}, or other reports have it") targets
    return ⟨fun K _ => (exists_distribution distribution).imp fun p hp => ⟨hp, by
      obtain ⟨z, mem, rfl⟩ := reached
      exact riskOf_eq hp z ▸ (C.reached K z mem).risk p, C.above_sound above hp, optima⟩⟩
  | .calibrate target name tight given verdicts => do
    let ⟨link, meant⟩ ← linkMeant context evidence name.link tight
    let ⟨all⟩ ← each (showVerdict context target link given name.constant evidence) verdicts
    return ⟨fun K _ => ⟨link, meant K, fun verdict mem => all verdict mem K⟩⟩

def showAll (S : Subject d n) (certificate : Certificate d n) :
    Shown (∀ claim ∈ certificate.claims, ∀ (K : Type) [OrderedField K], claim.1.Holds K S) :=
  let context : Context S := ⟨certificate.tree, .mk fun _ => candidatesOf certificate.scores certificate.tree S⟩
  each (fun claim => showFinding S context claim.2 claim.1) certificate.claims

/-- The findings, or why the certificate is not valid. -/
def check (S : Subject d n) (certificate : Certificate d n) : Except String (List (Finding d n)) :=
  (showAll S certificate).map fun _ => certificate.claims.map (·.1)

end Lovasz.Kernel
