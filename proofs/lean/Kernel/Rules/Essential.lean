import Kernel.Rules.Candidates
import Lovasz.Proofs.Small
/-!
Essential reports. An essential class is a candidate, since some candidate is optimal where it alone is. A candidate is
redundant if a mixture of others is never worse. One that beats the other candidates at a distribution still does so
nearby, where every label occurs. There no other class can tie with it: moving a little toward any one label shows that
such a class loses at least as much at that label.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d n : Nat} {S : Subject d n} {losses : List Vec} {z : Vec}

/-! ## Counting vectors -/

def padded (m : Nat) (z : Vec) : Vec := List.ofFn fun y : Fin m => z.getD y 0
def distinct (keys : List Vec) : Nat := (Std.HashSet.ofList keys).size

theorem hasCount_distinct {α β : Type} {P : β → Prop} {all : List α} {key : α → Vec} {meaning : α → β}
    (same : ∀ a b, meaning a = meaning b ↔ key a = key b) (H : ∀ x, P x ↔ ∃ a ∈ all, meaning a = x) :
    HasCount P (distinct (all.map key)) := by
  have mem (z) : z ∈ (Std.HashSet.ofList (all.map key)).toList ↔ ∃ a ∈ all, key a = z := by simp
  refine ⟨(Std.HashSet.ofList (all.map key)).toList.pmap (fun _ h => meaning h.choose) fun z => (mem z).1,
    (List.pairwise_pmap _).2 (Std.HashSet.distinct_toList.imp fun ne ha hb eq => ?_),
    by simp [distinct, Std.HashSet.length_toList], fun x => ?_⟩
  · rw [same, ha.choose_spec.2, hb.choose_spec.2] at eq
    simp [eq] at ne
  · rw [H, List.mem_pmap]
    exact ⟨fun ⟨z, h, eq⟩ => ⟨_, ((mem z).1 h).choose_spec.1, eq⟩, fun ⟨a, h, eq⟩ =>
      have listed : ∃ b ∈ all, key b = key a := ⟨a, h, rfl⟩
      ⟨key a, (mem _).2 listed, ((same _ _).2 listed.choose_spec.2).trans eq⟩⟩

theorem liftVec_padded : liftVec (K := K) n (padded n z) = liftVec n z := liftVec_ofFn _
theorem liftVec_eq_iff {a b : Vec} : liftVec (K := K) n a = liftVec n b ↔ padded n a = padded n b :=
  ⟨fun h => congrArg List.ofFn (funext fun y => lift_injective (congrFun h y)),
    fun h => by rw [← liftVec_padded, h, liftVec_padded]⟩

/-! ## The test -/

/-- Positions among the candidates, with weights. -/
abbrev Mixture := List (Nat × Rat)

/-- The members of the mixture, if its weights are positive, add up to 1, and give at most `z` at each label. -/
def Mixture.below (μ : Mixture) (n : Nat) (losses : List Vec) (z : Vec) : Option (List Vec) :=
  let members := μ.filterMap fun (position, weight) => losses[position]?.map (weight, ·)
  if members.all (0 < ·.1) && total members (·.1) = 1 &&
    (List.finRange n).all fun y => total members (fun m => times m.1 (m.2.getD y 0)) ≤ z.getD y 0
  then some (members.map (·.2)) else none

inductive Standing (n : Nat) where
  | essential (distribution : Fin n → Rat)
  | redundant (mixture : Mixture)

def Standing.isEssential : Standing n → Bool
  | essential _ => true
  | redundant _ => false

def Standing.valid (losses : List Vec) (z : Vec) : Standing n → Bool
  | essential q =>
    let weights := List.ofFn q
    let own := dot z weights
    isDistribution q && losses.all fun other => own < dot other weights || padded n other = padded n z
  | redundant μ => (μ.below n losses z).any (·.all (padded n · != padded n z))

/-! ## Its proof -/

/-- If no member has less risk than `z`, then none has more. -/
theorem Mixture.below_sound {μ : Mixture} {members : List Vec} (ok : μ.below n losses z = some members)
    (p : Distribution K (Fin n)) : members ≠ [] ∧ (∀ m ∈ members, m ∈ losses) ∧
      ((∀ m ∈ members, riskOf p z ≤ riskOf p m) → ∀ m ∈ members, riskOf p m ≤ riskOf p z) := by
  simp only [below, Option.ite_none_right_eq_some, Option.some.injEq, Bool.and_eq_true, List.all_eq_true,
    decide_eq_true_eq, times_eq] at ok
  have known : ∀ m ∈ μ.filterMap fun (position, weight) => losses[position]?.map (weight, ·), m.2 ∈ losses := by
    simp only [List.mem_filterMap, Option.map_eq_some_iff]
    rintro _ ⟨_, _, _, found, rfl⟩; exact List.mem_of_getElem? found
  generalize List.filterMap _ μ = l at ok known
  obtain ⟨⟨⟨pos, one⟩, each⟩, rfl⟩ := ok
  simp only [List.forall_mem_map]
  refine ⟨by cases l <;> simp [total] at one ⊢, known, fun above m mem => ?_⟩
  have mean := p.expect_le fun y => lift_le (K := K) (each y (List.mem_finRange y))
  simp only [lift_total, lift_mul, p.expect_sum] at mean
  have slack := sum_slack (fun m mem => mul_le_mul_left (Std.le_of_lt (lift_pos (pos m mem))) (above m mem)) mem
  rw [sum_mul_right, ← lift_total, one, lift_one] at slack
  exact le_of_mul_le_mul (lift_pos (pos m mem)) (by simp only [riskOf] at slack ⊢; grind)

/-- `z` beats each of these that differs from it. -/
def Beats (losses : List Vec) (z : Vec) (p : Distribution K (Fin n)) : Prop :=
  ∀ other ∈ losses, liftVec (K := K) n other ≠ liftVec n z → riskOf p z < riskOf p other

theorem Beats.nearby {p : Distribution K (Fin n)} (h : Beats losses z p) (q : Distribution K (Fin n)) :
    ∃ (t : K) (r : Distribution K (Fin n)), 0 < t ∧ t < 1 ∧ Beats losses z r ∧
      ∀ g, r.expect g = (1 - t) * p.expect g + t * q.expect g := by
  obtain ⟨t, t0, t1, still⟩ := (Small.all (l := losses) (P := fun other t => liftVec (K := K) n other ≠ liftVec n z →
      0 < riskOf p other - riskOf p z + t * (riskOf q other - riskOf q z - (riskOf p other - riskOf p z)))
    fun other mem => by
      by_cases same : liftVec (K := K) n other = liftVec n z
      · exact .always fun _ _ ne => absurd same ne
      · exact (small_pos (by have := h other mem same; grind) _).mono fun _ _ h _ => h).exists
  let part (s : K) (p : Distribution K (Fin n)) := p.outcomes.map fun o => (s * o.1, o.2)
  let r : Distribution K (Fin n) := ⟨part (1 - t) p ++ part t q,
    List.forall_mem_append.2 ⟨List.forall_mem_map.2 fun o mem => mul_nonneg (by grind) (p.nonnegative o mem),
      List.forall_mem_map.2 fun o mem => mul_nonneg (by grind) (q.nonnegative o mem)⟩,
    by simp only [part, sum_append, sum_map, sum_mul_left, p.total, q.total]; grind⟩
  have mixed (g) : r.expect g = (1 - t) * p.expect g + t * q.expect g := by
    simp only [r, part, Distribution.expect, sum_append, sum_map, Semiring.mul_assoc, sum_mul_left]
  exact ⟨t, r, t0, t1, fun other mem ne => by
    have := still other mem ne; simp only [riskOf, mixed] at this ⊢; grind, mixed⟩

theorem Beats.le {C : Candidates S} {p : Distribution K (Fin n)} (h : Beats C.losses z p) {other : Fin n → K}
    (isClass : S.IsClass other) : p.expect (liftVec n z) ≤ p.expect other :=
  C.coversClasses K p other isClass _ fun c mem => by
    by_cases same : liftVec (K := K) n c = liftVec n z
    · exact Std.le_of_eq (congrArg p.expect same.symm)
    · exact Std.le_of_lt (h c mem same)

theorem Beats.essential {C : Candidates S} {p : Distribution K (Fin n)} (h : Beats C.losses z p) (mem : z ∈ C.losses) :
    S.Essential (liftVec (K := K) n z) := by
  by_cases none : n = 0
  · exact ⟨C.isClass K z mem, p, fun _ _ ne => absurd (funext fun y => by have := y.isLt; omega) ne⟩
  have count : (0 : K) < (n : K) := cast_pos (by omega)
  let uniform : Distribution K (Fin n) := ⟨(List.finRange n).map ((n : K)⁻¹, ·),
    List.forall_mem_map.2 fun _ _ => Std.le_of_lt (inv_pos count), by simp [sum_map, sum_const, mul_inv count]⟩
  obtain ⟨t, r, t0, t1, beats, mixed⟩ := h.nearby uniform
  refine ⟨C.isClass K z mem, r, fun other isClass ne => Classical.byContradiction fun tie => ne (funext fun y => ?_)⟩
  have each (y) : liftVec n z y ≤ other y := by
    obtain ⟨s, r', s0, s1, beats, mixed⟩ := beats.nearby (.coin y y)
    have le := beats.le isClass
    have := mul_le_mul_left (c := 1 - s) (a := r.expect other) (b := r.expect (liftVec n z)) (by grind) (by grind)
    simp only [mixed, Distribution.expect_coin] at le
    exact le_of_mul_le_mul s0 (by grind)
  have := mul_le_mul_left (c := 1 - t) (by grind) (p.expect_le each)
  have level : uniform.expect other ≤ uniform.expect (liftVec n z) :=
    le_of_mul_le_mul t0 (by simp only [mixed] at tie; grind)
  simp only [uniform, Distribution.expect, sum_map, sum_mul_left] at level
  have := le_of_mul_le_mul (inv_pos count) level
  have := sum_slack (fun y _ => each y) (List.mem_finRange y)
  have := each y
  grind

theorem Standing.valid_sound {C : Candidates S} {standing : Standing n} (ok : standing.valid C.losses z)
    (mem : z ∈ C.losses) : S.Essential (liftVec (K := K) n z) ↔ standing.isEssential := by
  cases standing with
  | essential q =>
    simp only [valid, Bool.and_eq_true, List.all_eq_true, Bool.or_eq_true, decide_eq_true_eq] at ok
    obtain ⟨p, hp⟩ := exists_distribution (K := K) ok.1
    refine iff_of_true (Beats.essential (p := p) (fun other h ne => ?_) mem) rfl
    rw [riskOf_eq hp, riskOf_eq hp]
    exact lift_lt ((ok.2 other h).resolve_right (mt liftVec_eq_iff.2 ne))
  | redundant μ =>
    simp only [valid, Option.any_eq_true, List.all_eq_true, bne_iff_ne] at ok
    obtain ⟨members, below, others⟩ := ok
    refine iff_of_false (fun ⟨_, p, alone⟩ => ?_) Bool.false_ne_true
    obtain ⟨some, known, tie⟩ := Mixture.below_sound below p
    have worse (m) (h : m ∈ members) : riskOf p z < riskOf p m :=
      alone _ (C.isClass K m (known m h)) (mt liftVec_eq_iff.1 (others m h))
    obtain ⟨m, h⟩ := List.exists_mem_of_ne_nil _ some
    have := tie (fun m h => Std.le_of_lt (worse m h)) m h
    have := worse m h
    grind

theorem Candidates.essential_mem (C : Candidates S) {a : Fin n → K} (h : S.Essential a) :
    ∃ z ∈ C.losses, liftVec n z = a := Classical.byContradiction fun absent => by
  obtain ⟨isClass, p, alone⟩ := h
  obtain ⟨t, t0, _, below⟩ := (Small.all (l := C.losses) fun z mem => small_pos (a := riskOf p z - p.expect a)
    (by have : _ < riskOf p z := alone _ (C.isClass K z mem) fun eq => absent ⟨z, mem, eq⟩; grind) (-1)).exists
  have := C.coversClasses K p a isClass (p.expect a + t) fun z mem => by have := below z mem; grind
  grind

def essentials (losses : List Vec) (standing : Nat → Standing n) : List Vec :=
  (losses.zipIdx.filter (standing ·.2 |>.isEssential)).map (·.1)

theorem essentials_sound {C : Candidates S} {standing : Nat → Standing n}
    (ok : ∀ z ∈ C.losses.zipIdx, (standing z.2).valid C.losses z.1) (a : Fin n → K) :
    S.Essential a ↔ ∃ z ∈ essentials C.losses standing, liftVec n z = a := by
  simp only [essentials, List.mem_map, List.mem_filter]
  constructor
  · intro h
    obtain ⟨z, mem, rfl⟩ := C.essential_mem h
    obtain ⟨i, hi⟩ := exists_zipIdx mem
    exact ⟨z, ⟨(z, i), ⟨hi, (Standing.valid_sound (ok _ hi) mem).1 h⟩, rfl⟩, rfl⟩
  · rintro ⟨_, ⟨z, ⟨mem, h⟩, rfl⟩, rfl⟩
    exact (Standing.valid_sound (ok z mem) (List.fst_mem_of_mem_zipIdx mem)).2 h

end Lovasz.Kernel
