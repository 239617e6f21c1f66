import Kernel.Check
import Lovasz.Proofs.Sums
/-!
Rational arithmetic carried into `K`. Lifting keeps sums, products and order, and a rational form has a value at each
vector over `K`, which is linear in the form.
-/
namespace Lovasz.Kernel
open Lean.Grind Lean.Grind.Field.NormNum
variable {K : Type} [OrderedField K] {d : Nat} {α β : Type}

theorem lift_add (a b : Rat) : (lift (a + b) : K) = lift a + lift b := ofRat_add a b
theorem lift_mul (a b : Rat) : (lift (a * b) : K) = lift a * lift b := ofRat_mul a b
theorem lift_sub (a b : Rat) : (lift (a - b) : K) = lift a - lift b := ofRat_sub a b
theorem lift_div (a b : Rat) : (lift (a / b) : K) = lift a / lift b := ofRat_div a b
theorem lift_neg (a : Rat) : (lift (-a) : K) = -lift a := ofRat_neg a
theorem lift_zero : (lift 0 : K) = 0 := (ofNat_eq 0).symm
theorem lift_one : (lift 1 : K) = 1 := (ofNat_eq 1).symm
theorem lift_two : (lift 2 : K) = 2 := (ofNat_eq 2).symm

theorem lift_pos {a : Rat} (h : 0 < a) : (0 : K) < lift a := by
  have num : 0 < a.num := by
    have := Rat.num_nonneg.2 (Rat.le_of_lt h)
    have := @Rat.num_eq_zero a
    grind
  rw [lift, ofRat, Field.div_eq_mul_inv]
  exact mul_pos (OrderedRing.pos_intCast_of_pos _ num) (inv_pos (cast_pos a.den_pos))

theorem lift_lt {a b : Rat} (h : a < b) : (lift a : K) < lift b := by
  have := lift_pos (K := K) (a := b - a) (by grind)
  rw [lift_sub] at this; grind

theorem lift_le {a b : Rat} (h : a ≤ b) : (lift a : K) ≤ lift b := by
  by_cases eq : a = b
  · rw [eq]; exact Std.le_refl _
  · exact Std.le_of_lt (lift_lt (by grind))

theorem lift_injective {a b : Rat} (h : (lift a : K) = lift b) : a = b := by
  have := lift_lt (K := K) (a := a) (b := b); have := lift_lt (K := K) (a := b) (b := a); grind

theorem lift_nonneg {a : Rat} (h : 0 ≤ a) : (0 : K) ≤ lift a := lift_zero (K := K) ▸ lift_le h

theorem lift_total (l : List α) (g : α → Rat) : (lift (total l g) : K) = ∑ a ∈ l, lift (g a) := by
  induction l with
  | nil => exact lift_zero
  | cons a l ih => rw [sum_cons, ← ih, ← lift_add, ← plus_eq]; rfl

theorem dot_cons (a b : Rat) (h g : Vec) : dot (a :: h) (b :: g) = a * b + dot h g := by grind [dot]
@[simp] theorem dot_nil_left (g : Vec) : dot [] g = 0 := by simp [dot]
@[simp] theorem dot_nil_right (h : Vec) : dot h [] = 0 := by simp [dot]

theorem dot_add (h a b : Vec) : dot h (add a b) = dot h a + dot h b := by
  induction h generalizing a b <;> cases a <;> cases b <;> simp [add, dot_cons, *] <;> grind
theorem dot_scale (h a : Vec) (q : Rat) : dot h (scale q a) = q * dot h a := by
  induction h generalizing a <;> cases a <;> simp_all [scale, dot_cons] <;> grind
theorem dot_zeros (h : Vec) {g : Vec} (zero : ∀ a ∈ g, a = 0) : dot h g = 0 := by
  induction h generalizing g <;> cases g <;> simp [dot_cons] at * <;> grind

def eval : Vec → List K → K
  | a :: h, b :: x => lift a * b + eval h x
  | _, _ => 0

def homogeneous (u : Score K d) : List K := 1 :: (List.finRange d).map u

@[simp] theorem eval_nil_left (x : List K) : eval [] x = 0 := by simp [eval]
@[simp] theorem eval_nil_right (h : Vec) : eval h ([] : List K) = 0 := by simp [eval]

theorem eval_add (a b : Vec) (x : List K) : eval (add a b) x = eval a x + eval b x := by
  induction x generalizing a b <;> cases a <;> cases b <;> simp [add, eval, lift_add, *] <;> grind
theorem eval_scale (q : Rat) (a : Vec) (x : List K) : eval (scale q a) x = lift q * eval a x := by
  induction x generalizing a <;> cases a <;> simp_all [scale, eval, lift_mul] <;> grind
theorem eval_sub (a b : Vec) (x : List K) : eval (sub a b) x = eval a x - eval b x := by
  rw [sub, eval_add, eval_scale, lift_neg, lift_one]; grind
theorem eval_addAll (hs : List Vec) (x : List K) : eval (addAll hs) x = ∑ h ∈ hs, eval h x := by
  induction hs <;> simp_all [addAll, eval_add]
theorem eval_unit (i : Nat) (x : List K) : eval (unit i) x = x.getD i 0 := by
  induction i generalizing x <;> cases x <;> simp_all [unit, List.replicate_succ, eval, lift_zero, lift_one] <;> grind
theorem eval_const (q : Rat) (u : Score K d) : eval [q] (homogeneous u) = lift q := by
  simp [eval, homogeneous]; grind
theorem eval_score (i : Fin d) (u : Score K d) : eval (unit (i + 1)) (homogeneous u) = u i := by
  simp [eval_unit, homogeneous]

theorem eval_generator (h : Vec) (w : Fin d → Rat) :
    eval h (homogeneous fun i => (lift (w i) : K)) = lift (dot h (generator w)) := by
  have (g : Vec) : eval h (g.map lift) = (lift (dot h g) : K) := by
    induction h generalizing g <;> cases g <;> simp [eval, dot_cons, lift_zero, lift_add, lift_mul, *]
  simpa [generator, homogeneous, lift_one, Function.comp_def] using this (generator w)

theorem eval_segment (h : Vec) (t : K) (a b : Score K d) : eval h (homogeneous fun i => (1 - t) * a i + t * b i)
    = (1 - t) * eval h (homogeneous a) + t * eval h (homogeneous b) := by
  have (l : List (Fin d)) (h) :
      eval h (l.map fun i => (1 - t) * a i + t * b i) = (1 - t) * eval h (l.map a) + t * eval h (l.map b) := by
    induction l generalizing h <;> cases h <;> simp [eval, *] <;> grind
  cases h <;> simp [homogeneous, eval, this] <;> grind

theorem allSome_eq {l : List (Option α)} {l' : List α} (h : allSome l = some l') : l = l'.map some := by
  fun_induction allSome l generalizing l' <;> simp at h <;> grind

theorem allSome_map {γ : Type} {l : List α} {F : α → Option β} {l' : List β} (h : allSome (l.map F) = some l')
    {v : α → γ} {v' : β → γ} (H : ∀ a ∈ l, ∀ b, F a = some b → v a = v' b) : l.map v = l'.map v' := by
  have eq := allSome_eq h
  clear h
  induction l generalizing l' <;> cases l' <;> simp at eq H ⊢
  grind

theorem allSome_finRange {F : Fin d → Option Vec} {l : List Vec} (h : allSome ((List.finRange d).map F) = some l)
    (i : Fin d) : F i = some (l.getD i []) := by
  have := congrArg (·[i.val]?) (allSome_eq h)
  simp at this
  cases e : l[i.val]? <;> simp_all

end Lovasz.Kernel
