import Kernel.Rules.Function
/-!
Candidates are finitely many vectors of losses, of which one is optimal at every distribution. They turn each question
about all scores into a finite one. For the hinge of a polymatroid they are the reports, by the embedding. For formulas
they are listed, and a tree shows that no vertex of a chamber is missing.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d n : Nat} {q : Fin n → Rat} {p : Distribution K (Fin n)}

/-- The first `m` entries, in `K`. -/
def liftVec (m : Nat) (z : Vec) (y : Fin m) : K := lift (z.getD y 0)

theorem liftVec_ofFn (g : Fin n → Rat) : liftVec n (List.ofFn g) = fun y => (lift (g y) : K) := by
  funext y; simp [liftVec]

theorem eval_ofFn (h : Vec) (x : Fin n → K) : eval h (List.ofFn x) = ∑ i ∈ List.finRange n, liftVec n h i * x i := by
  induction n generalizing h with
  | zero => simp
  | succ n ih =>
    cases h with
    | nil => simp [liftVec, lift_zero, Lean.Grind.Semiring.zero_mul, sum_zero]
    | cons a h => simp [List.ofFn_succ, List.finRange_succ, sum_map, eval, ih, liftVec]

theorem riskOf_eq (hp : HasWeights p q) (z : Vec) : riskOf p z = lift (dot z (List.ofFn q)) := by
  have (g : Vec) : lift (dot z g) = eval z (g.map (lift (K := K))) := by
    induction z generalizing g <;> cases g <;> simp [eval, dot_cons, lift_zero, lift_add, lift_mul, *]
  rw [this, List.map_ofFn, eval_ofFn, riskOf, hp]
  exact sum_congr fun _ _ => Lean.Grind.CommSemiring.mul_comm _ _

/-- Whatever is below the risk of each of these is below `risk`. -/
abbrev Covered (losses : List Vec) (p : Distribution K (Fin n)) (risk : K) : Prop :=
  ∀ level, (∀ z ∈ losses, level ≤ riskOf p z) → level ≤ risk

structure Candidates (S : Subject d n) where
  losses : List Vec
  reached : ∀ (K) [OrderedField K], ∀ z ∈ losses, S.surrogate.Reaches K z
  covers : ∀ (K) [OrderedField K] p (u : Score K d), S.surrogate.InDomain u → Covered losses p (S.surrogate.risk p u)
  isClass : ∀ (K) [OrderedField K], ∀ z ∈ losses, S.IsClass (liftVec (K := K) n z)
  coversClasses : ∀ (K) [OrderedField K] p (z : Fin n → K), S.IsClass z → Covered losses p (p.expect z)

def Candidates.above {S : Subject d n} (C : Candidates S) (q : Fin n → Rat) (least : Rat) : Bool :=
  let weights := List.ofFn q
  C.losses.all (least ≤ dot · weights)

theorem Candidates.above_sound {S : Subject d n} {C : Candidates S} {least : Rat} (ok : C.above q least)
    (hp : HasWeights p q) (u : Score K d) (inside : S.surrogate.InDomain u) : lift least ≤ S.surrogate.risk p u :=
  C.covers K p u inside _ fun z mem => riskOf_eq hp z ▸ lift_le (by simpa using List.all_eq_true.1 ok z mem)

/-! ## Formulas -/

def Surrogate.verticesAmong (S : Surrogate d n) (losses : List Vec) (tree : Tree) : Bool :=
  let listed := Std.HashSet.ofList losses
  tree.all (S.onDomain (S.pieceMet none listed.contains)) (.ofCone (wholeSpace d))

theorem verticesAmong_sound {S : Surrogate d n} {losses : List Vec} {tree : Tree} (ok : S.verticesAmong losses tree)
    {u : Score K d} (inside : S.InDomain u) : Covered losses p (S.risk p u) := fun level below => by
  obtain ⟨X, hX, ok⟩ := passes_of_tree ok inside
  simpa only [lift_one, Lean.Grind.Semiring.one_mul] using pieceMet_sound (c := 1) (p := p) (level := level) (by decide)
    hX ok (by simp) fun z mem => by
      simpa only [lift_one, Lean.Grind.Semiring.one_mul] using below z (by simpa using mem)

def Candidates.ofFormulas {S : Surrogate d n} {scores : List (Fin d → Rat)} {losses : List Vec} {tree : Tree}
    (all : allSome (scores.map S.lossesAt) = some losses) (ok : S.verticesAmong losses tree) :
    Candidates (.formulas S) where
  losses
  reached _ _ := reaches_of_scores all
  covers _ _ _ _ := verticesAmong_sound ok
  isClass _ _ z mem := (reaches_of_scores all z mem).imp fun _ h => ⟨h.1, (funext h.2).symm⟩
  coversClasses _ _ _ _ := fun ⟨_, inside, eq⟩ => eq ▸ verticesAmong_sound ok inside

/-! ## The hinge -/
variable {f : Family Rat d}

def reportLosses (f : Family Rat d) (v : Report d) : Vec := (labels d).map (abstainLoss f v)

/-- The same distribution, on the labels themselves. -/
def onLabels (p : Distribution K (Fin (labels d).length)) : Distribution K (Label d) := p.map ((labels d)[·])

theorem hingeRow_loss (v : Report d) (loss : Label d → Rat) (y) : (hingeRow v loss).loss y = loss (labels d)[y] := by
  simp [hingeRow]
theorem liftVec_reportLosses (v : Report d) (y : Fin (labels d).length) :
    liftVec _ (reportLosses f v) y = abstainLoss (lifted K f) v (labels d)[y] := by
  simp [liftVec, reportLosses, lift_abstainLoss]
theorem riskOf_report (p : Distribution K (Fin (labels d).length)) (v : Report d) :
    riskOf p (reportLosses f v) = (onLabels p).expect (abstainLoss (lifted K f) v) := by
  rw [onLabels, p.expect_map]; exact congrArg p.expect (funext (liftVec_reportLosses v))
theorem hinge_risk (p : Distribution K (Fin (labels d).length)) (u : Score K d) :
    (hingeSurrogate f).risk p u = (onLabels p).expect (hinge (lifted K f) u) := by
  simp only [onLabels, p.expect_map, Surrogate.risk, hingeSurrogate, Expr.value]
theorem hinge_inDomain (u : Score K d) : (hingeSurrogate f).InDomain u := by simp [Surrogate.InDomain, hingeSurrogate]

theorem isClass_hinge {z : Fin (labels d).length → K} :
    (Subject.hinge f).IsClass z ↔ ∃ v, z = liftVec _ (reportLosses f v) := by
  have same (v) : (fun y => (lift ((hingeRow v (abstainLoss f v)).loss y) : K)) = liftVec _ (reportLosses f v) :=
    funext fun y => by rw [liftVec_reportLosses, hingeRow_loss, lift_abstainLoss]
  simp only [Subject.IsClass, abstainTarget, List.mem_map]
  exact ⟨fun ⟨_, ⟨v, _, eq⟩, h⟩ => ⟨v, by rw [h, ← eq, same]⟩, fun ⟨v, h⟩ =>
    ⟨_, ⟨v, mem_reports v, rfl⟩, by rw [h, same]⟩⟩

def Candidates.ofHinge (hf : ∀ y, Polymatroid (f y)) : Candidates (.hinge f) where
  losses := (reports d).map (reportLosses f)
  reached K _ := List.forall_mem_map.2 fun v _ => ⟨v.score, hinge_inDomain _, fun y => by
    simp only [Subject.surrogate, hingeSurrogate, Expr.value]
    exact (congrFun (hinge_report (polymatroid_lifted hf) v) _).trans (liftVec_reportLosses v y).symm⟩
  covers K _ p u _ level below := by
    obtain ⟨σ, sorts⟩ := exists_order (clip u)
    rw [Subject.surrogate, hinge_risk]
    exact le_hinge_risk (polymatroid_lifted hf) sorts fun j =>
      riskOf_report p _ ▸ below _ (List.mem_map_of_mem (mem_reports _))
  isClass K _ := List.forall_mem_map.2 fun v _ => isClass_hinge.2 ⟨v, rfl⟩
  coversClasses K _ p z h level below := by
    obtain ⟨v, rfl⟩ := isClass_hinge.1 h
    exact below _ (List.mem_map_of_mem (mem_reports _))

end Lovasz.Kernel
